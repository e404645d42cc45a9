import type { GapRow, Graph, SymbolRow } from "../../../schemas/tables.ts";
import type { Language } from "../../../schemas/vocabulary.ts";
import { adjacency } from "../../graph/adjacency.ts";
import { cell } from "../../graph/cell.ts";
import { fitsPattern } from "../../text/sql/fits-pattern.ts";
import type { Spread } from "./liveness.ts";

/** For each dead symbol that would live if some gap were closed, that gap. A gap in dead code changes nothing. */
export function findDoubts(graph: Graph, live: Uint8Array, spread: Spread): ReadonlyMap<number, GapRow> {
  const { symbols, gaps } = graph;
  const gapsIn = adjacency(
    gaps.map(({ symbol }) => symbol),
    symbols.length,
  );
  const suspectsOf = indexSuspects(
    graph,
    symbols.filter(({ symbol }) => !live[symbol]),
  );
  const doubts = new Map<number, GapRow>();
  const reached = live.slice();
  const holders = symbols.flatMap(({ symbol }) => (live[symbol] ? symbol : []));
  for (const holder of holders) {
    for (const row of gapsIn(holder)) {
      const gap = cell(gaps, row);
      for (const symbol of spread(
        reached,
        suspectsOf(gap).map((suspect) => suspect.symbol),
      )) {
        doubts.set(symbol, gap);
        holders.push(symbol);
      }
    }
  }
  return doubts;
}

function indexSuspects({ files }: Graph, dead: readonly SymbolRow[]): (gap: GapRow) => readonly SymbolRow[] {
  const familyOf = (file: number): string => family(cell(files, file).language);
  const sqlObjects = dead.filter(({ file, kind }) => familyOf(file) === "sql" && kind !== "file" && kind !== "column");
  const byName = new Map<string, SymbolRow[]>();
  for (const row of dead) {
    const key = `${familyOf(row.file)} ${row.short_name}`;
    const namesakes = byName.get(key) ?? [];
    namesakes.push(row);
    byName.set(key, namesakes);
  }
  return ({ kind, file, name }) => {
    const last = name.slice(name.lastIndexOf(".") + 1);
    if (kind === "data" || familyOf(file) === "sql") {
      const parts = last.replaceAll(/[[\]"`]/g, "").split("{}");
      return sqlObjects.filter((row) => fitsPattern(row.short_name, parts));
    }
    const namesakes = kind === "use" ? (byName.get(`${familyOf(file)} ${last}`) ?? []) : [];
    return namesakes.filter((row) => row.visibility !== "private" || row.file === file);
  };
}

/** Languages whose code can name each other's symbols. */
function family(language: Language): string {
  if (language === "sql") return "sql";
  return language === "csharp" || language === "razor" ? "dotnet" : "script";
}

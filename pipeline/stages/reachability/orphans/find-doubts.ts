import type { GapRow, Graph, SymbolRow } from "../../../../schemas/tables.ts";
import type { Language, SymbolKind } from "../../../../schemas/vocabulary.ts";
import { adjacency } from "../../../graph/adjacency.ts";
import { cell } from "../../../graph/cell.ts";
import { fitsPattern } from "../../../text/fits-pattern.ts";
import { frameworkDoubt } from "./framework-doubt.ts";
import type { LibraryContracts } from "./library-contracts.ts";
import type { Spread } from "./liveness.ts";

/** A use of one of these needs its type, which live code would then have named. */
const DATA_KINDS: ReadonlySet<SymbolKind> = new Set(["property", "field", "event", "enum_member"]);

/**
 * For each dead symbol that may be alive after all, a sentence that says how. It names symbols and no lines, so that
 * moved lines change no finding. A gap in dead code changes nothing.
 */
export function findDoubts(
  graph: Graph,
  live: Uint8Array,
  spread: Spread,
  contracts: LibraryContracts,
): ReadonlyMap<number, string> {
  const { symbols, gaps } = graph;
  const gapsIn = adjacency(
    gaps.map(({ symbol }) => symbol),
    symbols.length,
  );
  const dead = symbols.filter(({ symbol, is_test }) => !live[symbol] && !is_test);
  const suspectsOf = indexSuspects(
    graph,
    dead.filter(({ kind }) => !DATA_KINDS.has(kind)),
  );
  const doubts = new Map<number, string>();
  const reached = live.slice();
  const holders = symbols.flatMap(({ symbol }) => (live[symbol] ? symbol : []));
  const doubt = (suspects: readonly SymbolRow[], reason: string): void => {
    for (const symbol of spread(
      reached,
      suspects.map((suspect) => suspect.symbol),
    )) {
      doubts.set(symbol, reason);
      holders.push(symbol);
    }
  };
  for (const row of dead) {
    const reason = frameworkDoubt(graph, row, contracts);
    if (reason) doubt([row], reason);
  }
  for (const holder of holders) {
    for (const row of gapsIn(holder)) {
      const gap = cell(gaps, row);
      doubt(suspectsOf(gap), `The unresolved \`${gap.name}\` in ${cell(symbols, holder).name} could lead to it.`);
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
  if (language === "sql" || language === "prisma") return "sql";
  return language === "csharp" || language === "razor" ? "dotnet" : "script";
}

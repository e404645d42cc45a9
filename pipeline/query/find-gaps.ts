import type { Answer } from "../../schemas/answers/answer.ts";
import type { GapRow } from "../../schemas/tables.ts";
import { cell } from "../graph/cell.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { fitsPattern } from "../text/fits-pattern.ts";
import { loadSymbols, type Symbols } from "./load-symbols.ts";
import type { Page } from "./page.ts";
import { isSqlKind, plainRoute, plainSqlName, verbsFit } from "./plain-names.ts";

/** In a request's pattern, as in `POST //localhost:5001/orders/{}`. */
const HOST = / \/\/[^/{]*/;

export type GapTest = (gap: Pick<GapRow, "kind" | "name" | "symbol">) => boolean;

/** The gaps that pass, those that break a chain before mere names. */
export async function findGaps(
  snapshot: Snapshot,
  page: Page,
  passes: GapTest,
): Promise<Pick<Answer, "gaps" | "totalGaps">> {
  const [symbols, { kind, name, symbol, file, line }] = await Promise.all([
    loadSymbols(snapshot),
    snapshot.columns("gaps", ["kind", "name", "symbol", "file", "line"]),
  ]);
  const rank = (gap: number): number => Number(symbols.is_test[cell(symbol, gap)]) * 2 + Number(kind[gap] === "use");
  // A gap in an inherited member has a row for each subclass, and is still one place to look at.
  const byPlace = new Map<string, number>();
  for (let gap = 0; gap < kind.length; gap++) {
    if (!passes({ kind: cell(kind, gap), name: cell(name, gap), symbol: cell(symbol, gap) })) continue;
    byPlace.set(`${file[gap]} ${line[gap]} ${name[gap]}`, gap);
  }
  const found = [...byPlace.values()].toSorted((a, b) => rank(a) - rank(b));
  const rows = await snapshot.rows("gaps", page.few(found));
  return {
    gaps: rows.map((row) => ({
      kind: row.kind,
      name: row.name,
      reason: row.reason,
      fix: row.fix,
      ...symbols.place(row.file, row.line),
    })),
    totalGaps: found.length,
  };
}

/** Whether a gap, once resolved, could turn out to be an edge to one of `targets`. */
export function couldReach(symbols: Symbols, targets: Iterable<number>): GapTest {
  const all = [...targets];
  const names = new Set(
    all.filter((symbol) => !isSqlKind(cell(symbols.kind, symbol))).map((symbol) => cell(symbols.short_name, symbol)),
  );
  const routes = all
    .filter((symbol) => symbols.kind[symbol] === "route")
    .map((symbol) => plainRoute(cell(symbols.name, symbol)));
  const objects = all
    .filter((symbol) => isSqlKind(cell(symbols.kind, symbol)) && symbols.kind[symbol] !== "column")
    .map((symbol) => plainSqlName(cell(symbols.name, symbol)));

  return ({ kind, name }) => {
    if (kind === "data") {
      const pattern = plainSqlName(name);
      return objects.some((object) => fits(pattern, object) || fits(pattern, `dbo.${object}`));
    }
    if (kind === "request") {
      const { verb, path } = plainRoute(name.replace(HOST, " "));
      return routes.some(
        (route) => verbsFit(verb, route.verb) && (fits(path, route.path) || fits(path, `/${route.path}`)),
      );
    }
    return names.has(name);
  };
}

/** Each `{}` of the pattern stands for any text. */
function fits(pattern: string, text: string): boolean {
  return fitsPattern(text, pattern.split("{}"));
}

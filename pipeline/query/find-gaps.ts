import type { Answer } from "../../schemas/answers/answer.ts";
import type { GapRow } from "../../schemas/tables.ts";
import { cell } from "../graph/cell.ts";
import { memoize } from "../graph/multimap.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { fitsPattern } from "../text/fits-pattern.ts";
import { importedGaps } from "./imported-gaps.ts";
import { loadSymbols, type Symbols } from "./load-symbols.ts";
import type { Page } from "./page.ts";
import { isSqlKind, plainRoute, plainSqlName, verbsFit, type PlainRoute } from "./plain-names.ts";

/** In a request's pattern, as in `POST //localhost:5001/orders/{}`. */
const HOST = / \/\/[^/{]*/;

/** A call of which nothing is known fits every answer, and so tells the least. */
const BLIND = /^(\w+ )?[{}/]+$/;

/** An empty name asks about all that is unknown of the symbol itself. */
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
  const rank = (gap: number): number =>
    Number(symbols.is_test[cell(symbol, gap)]) * 3 + (BLIND.test(cell(name, gap)) ? 2 : Number(kind[gap] === "use"));
  // A gap in an inherited member has a row for each subclass, and is still one place to look at.
  const byPlace = new Map<string, number>();
  for (let gap = 0; gap < kind.length; gap++) {
    if (!passes({ kind: cell(kind, gap), name: cell(name, gap), symbol: cell(symbol, gap) })) continue;
    byPlace.set(`${file[gap]} ${line[gap]} ${name[gap]}`, gap);
  }
  const found = [...byPlace.values()].toSorted((a, b) => rank(a) - rank(b));
  const rows = await snapshot.rows("gaps", page.few(found));
  const imported = await importedGaps(snapshot, symbols, (it) => passes({ kind: "use", name: "", symbol: it }));
  const listed = rows.map((row) => ({
    kind: row.kind,
    name: row.name,
    reason: row.reason,
    fix: row.fix,
    ...symbols.place(row.file, row.line),
  }));
  return { gaps: page.few([...imported, ...listed]), totalGaps: imported.length + found.length };
}

/** Whether a gap, once resolved, could turn out to be an edge to one of `targets`. */
export function couldReach(symbols: Symbols, targets: Iterable<number>): GapTest {
  const names = new Set<string>();
  const routes: PlainRoute[] = [];
  const objects: string[] = [];
  const all = new Set(targets);
  for (const symbol of all) {
    const kind = cell(symbols.kind, symbol);
    if (!isSqlKind(kind)) names.add(cell(symbols.short_name, symbol));
    else if (kind !== "column") objects.push(plainSqlName(cell(symbols.name, symbol)));
    if (kind === "route") routes.push(plainRoute(cell(symbols.name, symbol)));
  }

  const fitsObject = memoize((name: string): boolean => {
    const fits = fitting(plainSqlName(name));
    return objects.some((object) => fits(object) || fits(`dbo.${object}`));
  });
  const fitsRoute = memoize((name: string): boolean => {
    const { verb, path } = plainRoute(name.replace(HOST, " "));
    const fits = fitting(path);
    return routes.some((route) => verbsFit(verb, route.verb) && (fits(route.path) || fits(`/${route.path}`)));
  });
  return ({ kind, name, symbol }) =>
    kind === "data"
      ? fitsObject(name)
      : kind === "request"
        ? fitsRoute(name)
        : name === ""
          ? all.has(symbol)
          : names.has(name);
}

/** Each `{}` of the pattern stands for any text. Both are in lower case. */
function fitting(pattern: string): (text: string) => boolean {
  const parts = pattern.split("{}");
  return (text) => parts.every((part) => text.includes(part)) && fitsPattern(text, parts);
}

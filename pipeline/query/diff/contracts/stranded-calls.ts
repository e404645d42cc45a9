import type { BrokenCaller } from "../../../../schemas/answers/contracts.ts";
import type { GapRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { counterpart, type Link, nameIn, type Side } from "./load-side.ts";

export interface Removal {
  /** The base's symbol, which the head lacks. */
  readonly target: number;
  /** The base's edges to it. */
  readonly links: readonly Link[];
}

/** The base's symbols of these kinds that are gone. A repository that the head lacks says nothing about its own. */
export function removals(base: Side, head: Side, kinds: readonly string[], links: readonly Link[]): Removal[] {
  const repos = new Set(head.snapshot.manifest.repos.map(({ name }) => name));
  const gone = new Map<number, Link[]>();
  for (let row = 0; row < base.symbols.id.length; row++) {
    if (!kinds.includes(cell(base.symbols.kind, row)) || !repos.has(cell(base.symbols.repo, row))) continue;
    if (counterpart(row, base, head) === undefined) gone.set(row, []);
  }
  for (const link of links) gone.get(link.target)?.push(link);
  return [...gone].map(([target, own]) => ({ target, links: own }));
}

/** The head's gaps of one kind that the base does not have. One in a new or moved symbol is compared by name. */
export async function newGaps(base: Side, head: Side, kind: GapRow["kind"]): Promise<GapRow[]> {
  const [before, after] = await Promise.all([gapsOf(base, kind), gapsOf(head, kind)]);
  const keyOf = (side: Side, { symbol, name }: GapRow): string => `${nameIn(side, symbol)} ${name}`.toLowerCase();
  const known = new Set(before.map((gap) => keyOf(base, gap)));
  return after.filter((gap) => !known.has(keyOf(head, gap)));
}

/** The gaps that stand where a call to what was removed stood, or that a new caller has written for it. */
export function strandedCalls(
  { links }: Removal,
  gaps: readonly GapRow[],
  [base, head]: readonly [Side, Side],
  fits: (gap: GapRow, wasCaller: boolean) => boolean,
  problem: (gap: GapRow) => string,
): BrokenCaller[] {
  const callers = new Map(links.map((link) => [nameIn(base, link.source), link]));
  return gaps.flatMap((gap) => {
    const link = callers.get(nameIn(head, gap.symbol));
    if (!fits(gap, link !== undefined)) return [];
    return head.caller(gap.symbol, gap, link?.confidence ?? "inferred", problem(gap));
  });
}

async function gapsOf({ snapshot }: Side, wanted: GapRow["kind"]): Promise<GapRow[]> {
  const { kind } = await snapshot.columns("gaps", ["kind"]);
  return snapshot.rows(
    "gaps",
    Array.from(kind).flatMap((each, row) => (each === wanted ? row : [])),
  );
}

import type { EdgeRow } from "../../../../schemas/tables.ts";
import { Confidence } from "../../../../schemas/vocabulary.ts";
import type { RuleContext } from "./rule.ts";

export interface Dependency {
  readonly from: number;
  readonly to: number;
  /** The surest of the edges between the two units, and of those the first in the source. */
  readonly edge: EdgeRow;
}

/**
 * The pairs of units between which the team's own code writes an edge that passes. Dispatch is left out: a caller
 * does not depend on what implements the interface that it calls.
 */
export function dependencies(
  { symbols, edges, units, isOwn, placeOf }: RuleContext,
  passes: (edge: EdgeRow) => boolean,
): Dependency[] {
  const rank = ({ confidence }: EdgeRow): number => Confidence.options.indexOf(confidence);
  const lineOf = (edge: EdgeRow): number => placeOf(edge)?.line ?? 0;
  const pairs = new Map<number, Dependency>();
  for (const edge of edges) {
    const { source, target, relation } = edge;
    const from = units[source]!;
    const to = units[target]!;
    if (from === to || relation === "dispatches" || symbols[source]!.origin !== null) continue;
    if (!isOwn(source) || !passes(edge)) continue;
    const key = from * symbols.length + to;
    const known = pairs.get(key)?.edge;
    if (!known || (rank(edge) - rank(known) || lineOf(edge) - lineOf(known)) < 0) {
      pairs.set(key, { from, to, edge });
    }
  }
  return [...pairs.values()];
}

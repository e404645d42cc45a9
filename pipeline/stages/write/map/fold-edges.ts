import type { EdgeRow } from "../../../../schemas/tables.ts";
import { Confidence } from "../../../../schemas/vocabulary.ts";

/** One edge for each ordered pair of nodes, sorted by its ends: of those between them, a running one, then the surest. */
export function foldEdges(edges: readonly EdgeRow[], hosts: Int32Array): EdgeRow[] {
  const kept = new Map<number, EdgeRow>();
  for (const edge of edges) {
    const source = hosts[edge.source]!;
    const target = hosts[edge.target]!;
    if (source === -1 || target === -1 || source === target) continue;
    const pair = source * hosts.length + target;
    const rival = kept.get(pair);
    if (rival === undefined || rank(edge) < rank(rival)) kept.set(pair, { ...edge, source, target });
  }
  return [...kept.values()].toSorted((a, b) => a.source - b.source || a.target - b.target);
}

function rank(edge: EdgeRow): number {
  return (edge.runs ? 0 : Confidence.options.length) + Confidence.options.indexOf(edge.confidence);
}

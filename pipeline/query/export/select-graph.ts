import type { Step } from "../../graph/walk.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { findGaps } from "../find-gaps.ts";
import { loadGraph } from "../load-graph.ts";
import { page } from "../page.ts";
import { walkTrace, type TraceRequest } from "../walk-trace.ts";

/** Rows of a snapshot, in ascending order. */
export interface Selection {
  readonly symbols: Int32Array;
  readonly edges: Int32Array;
  readonly trace?: { readonly steps: ReadonlyMap<number, Step>; readonly totalGaps: number };
}

/** All that `trace` gives for a request, or without one the whole graph. */
export async function selectGraph(snapshot: Snapshot, request: TraceRequest | undefined): Promise<Selection> {
  if (!request) {
    const { symbols, edges } = await loadGraph(snapshot);
    return { symbols: everyRow(symbols.count), edges: everyRow(edges.source.length) };
  }
  const { direction, follows, steps, couldChange } = await walkTrace(snapshot, request);
  const reached = [...steps.keys()];
  const edges = reached.flatMap((symbol) => Array.from(direction.edgesAt(symbol)).filter(follows));
  const { totalGaps } = await findGaps(snapshot, page(snapshot, { limit: 1 }), couldChange);
  return {
    symbols: Int32Array.from(reached).toSorted(),
    edges: Int32Array.from(edges).toSorted(),
    trace: { steps, totalGaps },
  };
}

function everyRow(count: number): Int32Array {
  return new Int32Array(count).map((_, row) => row);
}

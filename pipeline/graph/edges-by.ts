import type { EdgeRow } from "../../schemas/tables.ts";

export type EdgesAt = (symbol: number) => readonly EdgeRow[];

const NONE: readonly EdgeRow[] = [];

/** The rows of the edges that start, or end, at each symbol, in their order. */
export function edgesBy(end: "source" | "target", edges: readonly EdgeRow[], symbolCount: number): EdgesAt {
  const ends = edges.map(end === "source" ? ({ source }) => source : ({ target }) => target);
  const starts = new Int32Array(symbolCount + 1);
  ends.forEach((symbol) => starts[symbol + 1]!++);
  for (let symbol = 0; symbol < symbolCount; symbol++) starts[symbol + 1]! += starts[symbol]!;
  const next = starts.slice();
  const sorted = edges.slice();
  ends.forEach((symbol, at) => (sorted[next[symbol]!++] = edges[at]!));
  return (symbol) => (starts[symbol] === starts[symbol + 1] ? NONE : sorted.slice(starts[symbol], starts[symbol + 1]));
}

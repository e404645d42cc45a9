import type { EdgeRow } from "../../schemas/tables.ts";

export type EdgesAt = (symbol: number) => readonly EdgeRow[];

const NONE: readonly EdgeRow[] = [];

/** The rows of the edges that start, or end, at each symbol, in their order. */
export function edgesBy(end: "source" | "target", edges: readonly EdgeRow[], symbolCount: number): EdgesAt {
  const lists: (EdgeRow[] | undefined)[] = [];
  lists.length = symbolCount;
  edges.forEach((edge) => {
    const symbol = end === "source" ? edge.source : edge.target;
    if (!lists[symbol]?.push(edge)) lists[symbol] = [edge];
  });
  return (symbol) => lists[symbol] ?? NONE;
}

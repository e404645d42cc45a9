import { UndirectedGraph } from "graphology";

/** An undirected, weighted graph on the nodes 0 to N - 1: each node's neighbours, and the weight of the link. */
export type Network = readonly ReadonlyMap<number, number>[];

export function addLink(network: readonly Map<number, number>[], a: number, b: number, weight: number): void {
  if (a === b || a === -1 || b === -1) return;
  const sum = (network[a]!.get(b) ?? 0) + weight;
  network[a]!.set(b, sum);
  network[b]!.set(a, sum);
}

/** The links among `members`, with each node keyed by its place in that list. */
export function subgraph(network: Network, members: readonly number[]): UndirectedGraph {
  const graph = new UndirectedGraph();
  const places = new Map(members.map((node, place) => [node, place]));
  members.forEach((_, place) => graph.addNode(place));
  let key = 0;
  members.forEach((node, place) => {
    for (const [neighbour, weight] of network[node]!) {
      const other = places.get(neighbour) ?? -1;
      if (other > place) graph.addEdgeWithKey(key++, place, other, { weight });
    }
  });
  return graph;
}

/** Groups keep the order of their first items. */
export function groupBy<Key>(items: readonly number[], keyOf: (item: number, index: number) => Key): number[][] {
  const groups = new Map<Key, number[]>();
  items.forEach((item, index) => {
    const key = keyOf(item, index);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  });
  return [...groups.values()];
}

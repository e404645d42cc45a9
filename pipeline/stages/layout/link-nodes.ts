import type { Graph, SymbolRow } from "../../../schemas/tables.ts";
import { mapHosts } from "../../map/map-hosts.ts";
import type { Network } from "./network.ts";
import { addLink } from "./network.ts";

const CONTAINMENT = 2;
const RUNS = 1;
const MENTIONS = 0.4;

export function linkNodes(graph: Pick<Graph, "symbols" | "edges">, nodes: readonly SymbolRow[]): Network {
  const hosts = mapHosts(
    graph.symbols,
    nodes.map((node) => node.symbol),
  );
  const users = new Uint32Array(nodes.length);
  for (const edge of graph.edges) if (hosts[edge.target] !== -1) users[hosts[edge.target]!]!++;

  const network = nodes.map(() => new Map<number, number>());
  for (const edge of graph.edges) {
    const target = hosts[edge.target]!;
    // Using what everything uses says little about where a symbol belongs.
    const weight = (edge.runs ? RUNS : MENTIONS) / Math.sqrt(users[target] ?? 1);
    addLink(network, hosts[edge.source]!, target, weight);
  }
  nodes.forEach(({ parent, kind }, node) => {
    // A screen belongs with its code, not with the screen above it.
    if (parent !== null && kind !== "screen") addLink(network, node, hosts[parent]!, CONTAINMENT);
  });
  return network;
}

import louvainModule from "graphology-communities-louvain";
import type { SymbolRow } from "../../../schemas/tables.ts";
import { commonJsDefault } from "./common-js-default.ts";
import type { Network } from "./network.ts";
import { groupBy, subgraph } from "./network.ts";

const louvain = commonJsDefault(louvainModule);

const LARGEST = 400;
const SMALLEST = 4;

export interface Community {
  /** Ascending. */
  readonly members: readonly number[];
  /** Scraps of one project, gathered so that they do not ring the map as dust. */
  readonly isRemainder: boolean;
}

/** In the order of their first members. */
export function findCommunities(network: Network, nodes: readonly SymbolRow[]): Community[] {
  const groups = split(network, [...network.keys()]);
  const scraps = groups.filter((group) => group.length < SMALLEST);
  const remainders = groupBy([...scraps.keys()], (scrap) => nodes[scraps[scrap]![0]!]!.project)
    .flatMap((gathered) => chunks(gathered, Math.floor(LARGEST / (SMALLEST - 1))))
    .map((gathered) => ({
      members: gathered.flatMap((scrap) => scraps[scrap]!).toSorted((a, b) => a - b),
      isRemainder: gathered.length > 1,
    }));
  return groups
    .filter((group) => group.length >= SMALLEST)
    .map((members): Community => ({ members, isRemainder: false }))
    .concat(remainders)
    .toSorted((a, b) => a.members[0]! - b.members[0]!);
}

function split(network: Network, members: readonly number[]): number[][] {
  const found = louvain(subgraph(network, members), { rng: seededRandom() });
  const groups = groupBy(members, (_, place) => found[place]).flatMap((group) => connectedParts(network, group));
  // Louvain leaves a star, such as one huge class, whole.
  if (groups.length === 1) return groups;
  return groups.flatMap((group) => (group.length > LARGEST ? split(network, group) : [group]));
}

/** Louvain can move the node that held a community together. */
function connectedParts(network: Network, members: readonly number[]): number[][] {
  const unseen = new Set(members);
  const parts: number[][] = [];
  for (const start of members) {
    if (!unseen.delete(start)) continue;
    const part = [start];
    for (const node of part) for (const next of network[node]!.keys()) if (unseen.delete(next)) part.push(next);
    parts.push(part.toSorted((a, b) => a - b));
  }
  return parts;
}

function chunks(items: readonly number[], size: number): number[][] {
  return groupBy(items, (_, index) => Math.floor(index / size));
}

/** A Lehmer generator with a fixed seed. */
function seededRandom(): () => number {
  let state = 1;
  return () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
}

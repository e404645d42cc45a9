import type { Graph, PositionRow, Tables } from "../../../schemas/tables.ts";
import { drawnSymbols } from "./drawn-symbols.ts";
import { faceRight } from "./face-right.ts";
import type { Community } from "./find-communities.ts";
import { findCommunities } from "./find-communities.ts";
import { linkNodes } from "./link-nodes.ts";
import { nameCommunities } from "./name-communities.ts";
import type { Network } from "./network.ts";
import { addLink, subgraph } from "./network.ts";
import type { Circle } from "./pack-circles.ts";
import { packCircles } from "./pack-circles.ts";
import { settle } from "./settle.ts";

/** Every dot has this much room around its centre, which sets the map's unit. */
const NODE_ROOM = 1;
const COMMUNITY_MARGIN = 1.5;

interface Disc {
  readonly radius: number;
  readonly members: readonly Circle[];
}

/** Two levels: each community is laid out alone, as a disc, and then the discs are. */
export function layout(graph: Pick<Graph, "symbols" | "edges">): Pick<Tables, "positions" | "communities"> {
  const nodes = drawnSymbols(graph);
  if (nodes.length === 0) return { positions: [], communities: [] };
  const network = linkNodes(graph, nodes);
  const communities = findCommunities(network, nodes);
  const names = nameCommunities(communities, network, nodes, graph.symbols);
  const discs = communities.map(({ members }) => placeMembers(network, members));
  const centres = faceRight(placeCommunities(network, communities, discs), communities, nodes);

  const positions = communities.flatMap(({ members }, community) =>
    members.map((node, place): PositionRow => ({
      symbol: nodes[node]!.symbol,
      community,
      x: Math.fround(centres[community]!.x + discs[community]!.members[place]!.x),
      y: Math.fround(centres[community]!.y + discs[community]!.members[place]!.y),
    })),
  );
  return {
    positions: positions.toSorted((a, b) => a.symbol - b.symbol),
    communities: communities.map(({ members }, community) => ({
      community,
      name: names[community]!,
      size: members.length,
      x: Math.fround(centres[community]!.x),
      y: Math.fround(centres[community]!.y),
      radius: Math.fround(discs[community]!.radius),
    })),
  };
}

function placeMembers(network: Network, members: readonly number[]): Disc {
  const settled = settle(subgraph(network, members), 50).map(({ x, y }) => ({ x, y, radius: NODE_ROOM }));
  const packed = packCircles(settled, 0.45);
  const middle = (axis: "x" | "y"): number => {
    const values = packed.map((circle) => circle[axis]).toSorted((a, b) => a - b);
    return (values[0]! + values.at(-1)!) / 2;
  };
  const [middleX, middleY] = [middle("x"), middle("y")];
  const centred = packed.map(({ x, y, radius }) => ({ x: x - middleX, y: y - middleY, radius }));
  const reach = centred.reduce((furthest, { x, y }) => Math.max(furthest, Math.hypot(x, y)), 0);
  return { radius: reach + 1.5 * NODE_ROOM, members: centred };
}

function placeCommunities(network: Network, communities: readonly Community[], discs: readonly Disc[]): Circle[] {
  const communityOf = new Int32Array(network.length);
  communities.forEach(({ members }, community) => members.forEach((node) => (communityOf[node] = community)));
  const between = communities.map(() => new Map<number, number>());
  network.forEach((links, node) => {
    for (const [other, weight] of links) {
      if (other > node) addLink(between, communityOf[node]!, communityOf[other]!, weight);
    }
  });

  const graph = subgraph(between, [...between.keys()]);
  graph.updateEachEdgeAttributes((_, { weight }) => ({ weight: Math.log1p(Number(weight)) }));
  // The library takes a node's mass from its weighted degree, and a loop adds mass without pulling.
  communities.forEach(({ members }, community) => {
    graph.addEdgeWithKey(`mass ${community}`, community, community, { weight: Math.log1p(members.length) });
  });
  const circles = settle(graph, 200).map(({ x, y }, community) => ({
    x,
    y,
    radius: discs[community]!.radius + COMMUNITY_MARGIN,
  }));
  return packCircles(circles, 0.75);
}

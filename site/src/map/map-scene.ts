import type { DecodedMap } from "../../../pipeline/map/decode-map.ts";
import { EDGE_FLAGS, NODE_FLAGS } from "../../../pipeline/map/format.ts";
import type { Colouring } from "./map-colours.ts";

/** All the edges between two communities. */
interface Bundle {
  readonly from: number;
  readonly to: number;
  readonly edges: number;
}

/** What is drawn, in the colours of the current theme. */
export interface Scene {
  readonly map: DecodedMap;
  readonly theme: Readonly<Record<"paper" | "surface" | "ink" | "muted" | "thread" | "strand" | "font", string>>;
  readonly colourOf: (node: number) => string;
  /** In map units. */
  readonly radiusOf: (node: number) => number;
  /** By community: the colour that prevails in it. */
  readonly tints: readonly string[];
  /** Communities in the order that their names claim room. */
  readonly prominent: readonly number[];
  /** The same for nodes. */
  readonly notable: readonly number[];
  /** By community: the edges within it. */
  readonly inner: readonly (readonly number[])[];
  readonly bundles: readonly Bundle[];
}

export function mapScene(map: DecodedMap, { legend, entries }: Colouring, style: CSSStyleDeclaration): Scene {
  const { nodes, meta } = map;
  const read = (name: string): string => style.getPropertyValue(name).trim();
  const colours = legend.map((entry) => read(entry.colour));
  const code = meta.dictionaries.lane.indexOf("code");
  const tallies = meta.communities.map(() => legend.map(() => 0));
  const weights = meta.communities.map(() => 0);
  nodes.community.forEach((community, node) => {
    // Code would outvote every other lane.
    tallies[community]![entries[node]!]! += nodes.lane[node] === code ? 1 : 6;
    weights[community]! += nodes.flags[node]! & NODE_FLAGS.test ? 0.1 : nodes.lane[node] === code ? 1 : 4;
  });
  const degreeOf = (node: number): number => nodes.in_degree[node]! + nodes.out_degree[node]!;
  const radiusOf = (node: number): number =>
    nodes.lane[node] === code ? Math.min(0.85, 0.4 + 0.09 * Math.log2(1 + degreeOf(node))) : 0.9;
  return {
    map,
    theme: {
      paper: read("--paper"),
      surface: read("--surface"),
      ink: read("--ink"),
      muted: read("--muted"),
      thread: read("--thread"),
      strand: read("--strand"),
      font: style.fontFamily,
    },
    colourOf: (node) => colours[entries[node]!]!,
    radiusOf,
    tints: tallies.map((tally) => colours[tally.indexOf(Math.max(...tally))]!),
    prominent: [...weights.keys()].toSorted((a, b) => weights[b]! - weights[a]!),
    notable: [...nodes.x.keys()].toSorted((a, b) => radiusOf(b) - radiusOf(a) || degreeOf(b) - degreeOf(a)),
    inner: innerEdges(map),
    bundles: heaviestBundles(map),
  };
}

function innerEdges({ nodes, edges, meta }: DecodedMap): number[][] {
  const inner = meta.communities.map((): number[] => []);
  edges.source.forEach((source, edge) => {
    const community = nodes.community[source]!;
    if (community === nodes.community[edges.target[edge]!]) inner[community]!.push(edge);
  });
  return inner;
}

/** Drawing every edge between communities is what makes a hairball. */
function heaviestBundles({ nodes, edges, meta }: DecodedMap): Bundle[] {
  const total = meta.communities.length;
  const counts = new Map<number, number>();
  edges.source.forEach((source, edge) => {
    const from = nodes.community[source]!;
    const to = nodes.community[edges.target[edge]!]!;
    if (from === to || !(edges.flags[edge]! & EDGE_FLAGS.runs)) return;
    const pair = Math.min(from, to) * total + Math.max(from, to);
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  });
  return [...counts]
    .toSorted((a, b) => b[1] - a[1])
    .slice(0, 40 + total / 2)
    .map(([pair, count]) => ({ from: Math.floor(pair / total), to: pair % total, edges: count }));
}

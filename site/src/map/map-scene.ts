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
  readonly theme: Readonly<Record<"paper" | "surface" | "ink" | "muted" | "line" | "strand" | "font", string>>;
  readonly colourOf: (node: number) => string;
  /** In map units. */
  readonly radiusOf: (node: number) => number;
  /** By community: the colour of most of its members. */
  readonly tints: readonly string[];
  /** Communities in the order that their names claim room. */
  readonly prominent: readonly number[];
  readonly bundles: readonly Bundle[];
}

export function mapScene(map: DecodedMap, { legend, entries }: Colouring, style: CSSStyleDeclaration): Scene {
  const { nodes, meta } = map;
  const read = (name: string): string => style.getPropertyValue(name).trim();
  const colours = legend.map((entry) => read(entry.colour));
  const code = meta.dictionaries.layer.indexOf("code");
  const tallies = meta.communities.map(() => legend.map(() => 0));
  const weights = meta.communities.map(() => 0);
  nodes.community.forEach((community, node) => {
    tallies[community]![entries[node]!]!++;
    weights[community]! += nodes.flags[node]! & NODE_FLAGS.test ? 0.1 : nodes.layer[node] === code ? 1 : 4;
  });
  return {
    map,
    theme: {
      paper: read("--paper"),
      surface: read("--surface"),
      ink: read("--ink"),
      muted: read("--muted"),
      line: read("--line"),
      strand: read("--strand"),
      font: style.fontFamily,
    },
    colourOf: (node) => colours[entries[node]!]!,
    radiusOf: (node) =>
      nodes.layer[node] === code
        ? Math.min(0.9, 0.4 + 0.09 * Math.log2(1 + nodes.in_degree[node]! + nodes.out_degree[node]!))
        : 0.95,
    tints: tallies.map((tally) => colours[tally.indexOf(Math.max(...tally))]!),
    prominent: [...weights.keys()].toSorted((a, b) => weights[b]! - weights[a]!),
    bundles: heaviestBundles(map),
  };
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

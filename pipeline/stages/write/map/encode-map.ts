import { needsAction } from "../../../../schemas/finding.ts";
import type { CommunityRow, EdgeRow, Tables } from "../../../../schemas/tables.ts";
import { Confidence, Relation, SymbolKind } from "../../../../schemas/vocabulary.ts";
import type { EdgeColumns, NodeColumns } from "../../../map/format.ts";
import { EDGE_FLAGS, idHash, MAGIC, MAP_FILES, MAP_FORMAT, NODE_FLAGS } from "../../../map/format.ts";
import { laneOf, LANES } from "../../../graph/lane.ts";
import { mapHosts } from "../../../map/map-hosts.ts";
import type { MapMeta } from "../../../map/map-meta.ts";
import { compareText } from "../../../text/compare-text.ts";
import { encodeColumns, encodeLabels, narrowest } from "./encode-columns.ts";
import { foldEdges } from "./fold-edges.ts";

type MapTables = Pick<Tables, "symbols" | "edges" | "gaps" | "findings" | "positions" | "communities">;

/** The map's files, by path inside the snapshot. Node N is row N of `positions`. */
export function encodeMap(tables: MapTables): Map<string, Uint8Array> {
  const drawn = tables.positions.map((position) => position.symbol);
  const symbols = drawn.map((symbol) => tables.symbols[symbol]!);
  const hosts = mapHosts(tables.symbols, drawn);
  const edges = foldEdges(tables.edges, hosts);
  const repos = [...new Set(symbols.map((symbol) => symbol.repo))].toSorted(compareText);
  const withFinding = new Set(tables.findings.filter(needsAction).map((finding) => hosts[finding.symbol]));
  const withGap = new Set(tables.gaps.map((gap) => hosts[gap.symbol]));

  const nodeColumns: NodeColumns = {
    symbol: narrowest(drawn),
    id_hash: Uint32Array.from(symbols, (symbol) => idHash(symbol.id)),
    x: Float32Array.from(tables.positions, (position) => position.x),
    y: Float32Array.from(tables.positions, (position) => position.y),
    repo: narrowest(symbols.map((symbol) => repos.indexOf(symbol.repo))),
    kind: narrowest(symbols.map((symbol) => SymbolKind.options.indexOf(symbol.kind))),
    lane: narrowest(symbols.map((symbol) => LANES.indexOf(laneOf(symbol.kind)))),
    community: narrowest(tables.positions.map((position) => position.community)),
    in_degree: narrowest(degrees(drawn.length, edges, "target")),
    out_degree: narrowest(degrees(drawn.length, edges, "source")),
    flags: narrowest(
      symbols.map(
        (symbol, node) =>
          (symbol.root === null ? 0 : NODE_FLAGS.root) |
          (symbol.is_test ? NODE_FLAGS.test : 0) |
          (withFinding.has(node) ? NODE_FLAGS.finding : 0) |
          (withGap.has(node) ? NODE_FLAGS.gap : 0),
      ),
    ),
  };
  const edgeColumns: EdgeColumns = {
    source: narrowest(edges.map((edge) => edge.source)),
    target: narrowest(edges.map((edge) => edge.target)),
    relation: narrowest(edges.map((edge) => Relation.options.indexOf(edge.relation))),
    confidence: narrowest(edges.map((edge) => Confidence.options.indexOf(edge.confidence))),
    flags: narrowest(
      edges.map(
        (edge) =>
          (edge.runs ? EDGE_FLAGS.runs : 0) |
          (symbols[edge.source]!.repo === symbols[edge.target]!.repo ? 0 : EDGE_FLAGS.crossRepo),
      ),
    ),
  };
  const meta: MapMeta = {
    format: MAP_FORMAT,
    nodes: drawn.length,
    edges: edges.length,
    bounds: boundsOf(tables.communities),
    dictionaries: {
      repo: repos,
      kind: SymbolKind.options,
      lane: [...LANES],
      relation: Relation.options,
      confidence: Confidence.options,
    },
    communities: tables.communities.map(({ name, size, x, y, radius }) => ({ name, size, x, y, radius })),
  };
  return new Map([
    [MAP_FILES.edges, encodeColumns(MAGIC.edges, edges.length, edgeColumns)],
    [MAP_FILES.labels, encodeLabels(symbols.map((symbol) => symbol.name))],
    [MAP_FILES.meta, new TextEncoder().encode(JSON.stringify(meta))],
    [MAP_FILES.nodes, encodeColumns(MAGIC.nodes, drawn.length, nodeColumns)],
  ]);
}

function degrees(nodes: number, edges: readonly EdgeRow[], end: "source" | "target"): number[] {
  const counts = Array.from({ length: nodes }, () => 0);
  for (const edge of edges) counts[edge[end]]!++;
  return counts;
}

function boundsOf(communities: readonly CommunityRow[]): MapMeta["bounds"] {
  return communities.reduce(
    (bounds, { x, y, radius }) => ({
      minX: Math.min(bounds.minX, x - radius),
      minY: Math.min(bounds.minY, y - radius),
      maxX: Math.max(bounds.maxX, x + radius),
      maxY: Math.max(bounds.maxY, y + radius),
    }),
    { minX: 0, minY: 0, maxX: 0, maxY: 0 },
  );
}

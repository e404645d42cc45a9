// The map's files, as docs/site.md describes them.
import { z } from "zod";
import { Confidence, Relation, SymbolKind } from "../../schemas/vocabulary.ts";
import { LAYERS } from "./layer.ts";

export const MAP_FORMAT = 1;

export const MAP_FILES = {
  meta: "map/meta.json",
  nodes: "map/nodes.bin",
  edges: "map/edges.bin",
  labels: "map/labels.bin",
} as const;

export const MAGIC = { nodes: "TLND", edges: "TLED", labels: "TLLB" } as const;

export const HEADER_BYTES = 12;
export const COLUMN_BYTES = 24;
export const COLUMN_NAME_BYTES = 16;

/** A column's type code is its place in this list. */
export const COLUMN_TYPES = [Uint8Array, Uint16Array, Uint32Array, Float32Array] as const;
export type Column = Uint8Array | Uint16Array | Uint32Array | Float32Array;

export const NODE_COLUMNS = [
  "symbol",
  "id_hash",
  "x",
  "y",
  "repo",
  "kind",
  "layer",
  "community",
  "in_degree",
  "out_degree",
  "flags",
] as const;
export type NodeColumns = Readonly<Record<(typeof NODE_COLUMNS)[number], Column>>;

export const EDGE_COLUMNS = ["source", "target", "relation", "confidence", "flags"] as const;
export type EdgeColumns = Readonly<Record<(typeof EDGE_COLUMNS)[number], Column>>;

export const NODE_FLAGS = { root: 1, test: 2, finding: 4, gap: 8 } as const;
export const EDGE_FLAGS = { runs: 1, crossRepo: 2 } as const;

export const MapMeta = z.object({
  format: z.literal(MAP_FORMAT),
  nodes: z.int(),
  edges: z.int(),
  bounds: z.object({ minX: z.number(), minY: z.number(), maxX: z.number(), maxY: z.number() }),
  dictionaries: z.object({
    repo: z.array(z.string()),
    kind: z.array(SymbolKind),
    layer: z.array(z.enum(LAYERS)),
    relation: z.array(Relation),
    confidence: z.array(Confidence),
  }),
  communities: z.array(z.object({ name: z.string(), size: z.int(), x: z.number(), y: z.number(), radius: z.number() })),
});
export type MapMeta = z.infer<typeof MapMeta>;

/** FNV-1a over UTF-8. Two ids can share a hash, so it only narrows a look-up. */
export function idHash(id: string): number {
  let hash = 0x811c9dc5;
  for (const byte of UTF8.encode(id)) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

const UTF8 = new TextEncoder();

// The map's files, as docs/site.md describes them.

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
  "lane",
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

const UTF8 = new TextEncoder();

/** FNV-1a over UTF-8. Two ids can share a hash, so it only narrows a look-up. */
export function idHash(id: string): number {
  let hash = 0x811c9dc5;
  for (const byte of UTF8.encode(id)) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

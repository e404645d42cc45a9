import { UserError } from "../../schemas/user-error.ts";
import type { Column, EdgeColumns, NodeColumns } from "./format.ts";
import {
  COLUMN_BYTES,
  COLUMN_NAME_BYTES,
  COLUMN_TYPES,
  EDGE_COLUMNS,
  HEADER_BYTES,
  MAGIC,
  MAP_FILES,
  MAP_FORMAT,
  NODE_COLUMNS,
} from "./format.ts";
import { MapMeta } from "./map-meta.ts";

export interface DecodedMap {
  readonly meta: MapMeta;
  readonly nodes: NodeColumns;
  readonly edges: EdgeColumns;
  /** By node. */
  readonly labels: readonly string[];
}

type Part = keyof typeof MAGIC;

// A label may begin with U+FEFF, which a decoder would otherwise drop.
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

export async function decodeMap(read: (path: string) => Promise<Uint8Array>): Promise<DecodedMap> {
  const [meta, nodes, edges, labels] = await Promise.all([
    read(MAP_FILES.meta),
    read(MAP_FILES.nodes),
    read(MAP_FILES.edges),
    read(MAP_FILES.labels),
  ]);
  return {
    nodes: decodeColumns("nodes", nodes, NODE_COLUMNS),
    edges: decodeColumns("edges", edges, EDGE_COLUMNS),
    labels: decodeLabels(labels),
    meta: MapMeta.parse(JSON.parse(UTF8.decode(meta))),
  };
}

function unreadable(part: Part, why: string): UserError {
  return new UserError(`${MAP_FILES[part]} ${why}.`, "Run `throughline build` again.");
}

function readHeader(part: Part, bytes: Uint8Array): { view: DataView; columns: number; rows: number } {
  if (bytes.length < HEADER_BYTES || UTF8.decode(bytes.subarray(0, 4)) !== MAGIC[part]) {
    throw unreadable(part, "is not a map file");
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = view.getUint16(4, true);
  if (format !== MAP_FORMAT) throw unreadable(part, `has format ${format}, and this version reads ${MAP_FORMAT}`);
  return { view, columns: view.getUint16(6, true), rows: view.getUint32(8, true) };
}

function decodeColumns<Name extends string>(
  part: Part,
  given: Uint8Array,
  names: readonly Name[],
): Record<Name, Column>;
function decodeColumns(part: Part, given: Uint8Array, names: readonly string[]): Record<string, Column> {
  // Columns are viewed in place, which needs an aligned start.
  const bytes = given.byteOffset % 4 === 0 ? given : new Uint8Array(given);
  const { view, columns, rows } = readHeader(part, bytes);
  if (HEADER_BYTES + columns * COLUMN_BYTES > bytes.length) throw unreadable(part, "is cut short");
  const found = new Map<string, Column>();
  for (let at = HEADER_BYTES; at < HEADER_BYTES + columns * COLUMN_BYTES; at += COLUMN_BYTES) {
    const name = UTF8.decode(bytes.subarray(at, at + COLUMN_NAME_BYTES)).replaceAll("\0", "");
    const type = COLUMN_TYPES[view.getUint32(at + COLUMN_NAME_BYTES, true)];
    const offset = view.getUint32(at + COLUMN_NAME_BYTES + 4, true);
    if (type === undefined) continue;
    if (offset + rows * type.BYTES_PER_ELEMENT > bytes.length) throw unreadable(part, "is cut short");
    const View: new (buffer: ArrayBufferLike, offset: number, length: number) => Column = type;
    found.set(name, new View(bytes.buffer, bytes.byteOffset + offset, rows));
  }
  const missing = names.find((name) => !found.has(name));
  if (missing !== undefined) throw unreadable(part, `has no column ${missing}`);
  return Object.fromEntries(found);
}

function decodeLabels(bytes: Uint8Array): string[] {
  const { rows } = readHeader("labels", bytes);
  const labels: string[] = [];
  let at = HEADER_BYTES;
  while (labels.length < rows) {
    let length = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      const byte = bytes[at++] ?? 0;
      length += (byte & 0x7f) * 2 ** shift;
      more = byte > 0x7f;
    }
    if (at + length > bytes.length) throw unreadable("labels", "is cut short");
    labels.push(UTF8.decode(bytes.subarray(at, at + length)));
    at += length;
  }
  return labels;
}

import { UserError } from "../../schemas/user-error.ts";
import type { Column } from "./format.ts";
import { COLUMN_BYTES, COLUMN_NAME_BYTES, COLUMN_TYPES, HEADER_BYTES, MAGIC, MAP_FORMAT } from "./format.ts";

// A label may begin with U+FEFF, which a decoder would otherwise drop.
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function unreadable(path: string, why: string): UserError {
  return new UserError(`${path} ${why}.`, "Run `throughline build` again.");
}

export function otherFormat(path: string, format: number): UserError {
  const why = `has format ${format}, and this version reads ${MAP_FORMAT}`;
  return format > MAP_FORMAT ? new UserError(`${path} ${why}.`, "Upgrade throughline.") : unreadable(path, why);
}

function readHeader(path: string, magic: string, bytes: Uint8Array): { view: DataView; columns: number; rows: number } {
  if (bytes.length < HEADER_BYTES || UTF8.decode(bytes.subarray(0, 4)) !== magic) {
    throw unreadable(path, "is not a map file");
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = view.getUint16(4, true);
  if (format !== MAP_FORMAT) throw otherFormat(path, format);
  return { view, columns: view.getUint16(6, true), rows: view.getUint32(8, true) };
}

export function decodeColumns<Name extends string>(
  path: string,
  magic: string,
  given: Uint8Array,
  names: readonly Name[],
): Record<Name, Column>;
export function decodeColumns(
  path: string,
  magic: string,
  given: Uint8Array,
  names: readonly string[],
): Record<string, Column> {
  // Columns are viewed in place, which needs an aligned start.
  const bytes = given.byteOffset % 4 === 0 ? given : new Uint8Array(given);
  const { view, columns, rows } = readHeader(path, magic, bytes);
  if (HEADER_BYTES + columns * COLUMN_BYTES > bytes.length) throw unreadable(path, "is cut short");
  const found = new Map<string, Column>();
  for (let at = HEADER_BYTES; at < HEADER_BYTES + columns * COLUMN_BYTES; at += COLUMN_BYTES) {
    const name = UTF8.decode(bytes.subarray(at, at + COLUMN_NAME_BYTES)).replaceAll("\0", "");
    const type = COLUMN_TYPES[view.getUint32(at + COLUMN_NAME_BYTES, true)];
    const offset = view.getUint32(at + COLUMN_NAME_BYTES + 4, true);
    if (type === undefined || !names.includes(name)) continue;
    if (offset % 4 !== 0) throw unreadable(path, `has a misplaced column ${name}`);
    if (offset + rows * type.BYTES_PER_ELEMENT > bytes.length) throw unreadable(path, "is cut short");
    const View: new (buffer: ArrayBufferLike, offset: number, length: number) => Column = type;
    found.set(name, new View(bytes.buffer, bytes.byteOffset + offset, rows));
  }
  const missing = names.find((name) => !found.has(name));
  if (missing !== undefined) throw unreadable(path, `has no column ${missing}`);
  return Object.fromEntries(found);
}

export function decodeLabels(path: string, bytes: Uint8Array): string[] {
  const { rows } = readHeader(path, MAGIC.labels, bytes);
  const labels: string[] = [];
  let at = HEADER_BYTES;
  while (labels.length < rows) {
    let length = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      const byte = bytes[at++] ?? 0;
      length += (byte & 0x7f) * 2 ** shift;
      more = byte > 0x7f;
    }
    if (!(at + length <= bytes.length)) throw unreadable(path, "is cut short");
    labels.push(UTF8.decode(bytes.subarray(at, at + length)));
    at += length;
  }
  return labels;
}

/** The first `wanted` parts of a tile's file. */
export function decodeParts(path: string, bytes: Uint8Array, wanted: number): Uint8Array[] {
  const { view, rows } = readHeader(path, MAGIC.tile, bytes);
  let at = HEADER_BYTES + 4 * rows;
  if (rows < wanted || at > bytes.length) throw unreadable(path, "is cut short");
  return Array.from({ length: wanted }, (_, part) => {
    const [start, length] = [at, view.getUint32(HEADER_BYTES + 4 * part, true)];
    if (start + length > bytes.length) throw unreadable(path, "is cut short");
    at += Math.ceil(length / 4) * 4;
    return bytes.subarray(start, start + length);
  });
}

import type { Column } from "../../../map/format.ts";
import { COLUMN_BYTES, COLUMN_NAME_BYTES, COLUMN_TYPES, HEADER_BYTES, MAGIC, MAP_FORMAT } from "../../../map/format.ts";

const UTF8 = new TextEncoder();

/** The narrowest unsigned column that holds every value. */
export function narrowest(values: readonly number[]): Column {
  const largest = values.reduce((a, b) => Math.max(a, b), 0);
  if (largest <= 0xff) return Uint8Array.from(values);
  return largest <= 0xffff ? Uint16Array.from(values) : Uint32Array.from(values);
}

export function encodeColumns(magic: string, rows: number, columns: Readonly<Record<string, Column>>): Uint8Array {
  const entries = Object.entries(columns);
  let offset = HEADER_BYTES + entries.length * COLUMN_BYTES;
  const size = entries.reduce((sum, [, column]) => sum + padded(column), offset);
  const bytes = withHeader(magic, entries.length, rows, size);
  const view = new DataView(bytes.buffer);
  entries.forEach(([name, column], index) => {
    const at = HEADER_BYTES + index * COLUMN_BYTES;
    const code = COLUMN_TYPES.findIndex((type) => column instanceof type);
    bytes.set(UTF8.encode(name), at);
    view.setUint32(at + COLUMN_NAME_BYTES, code, true);
    view.setUint32(at + COLUMN_NAME_BYTES + 4, offset, true);
    // Every platform that DuckDB's client runs on is little-endian.
    bytes.set(new Uint8Array(column.buffer, column.byteOffset, column.byteLength), offset);
    offset += padded(column);
  });
  return bytes;
}

export function encodeLabels(labels: readonly string[]): Uint8Array {
  const parts = labels.flatMap((label) => {
    const text = UTF8.encode(label);
    return [leb128(text.length), text];
  });
  const size = parts.reduce((sum, part) => sum + part.length, HEADER_BYTES);
  const bytes = withHeader(MAGIC.labels, 0, labels.length, size);
  let at = HEADER_BYTES;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

function leb128(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];
}

function padded(column: Column): number {
  return Math.ceil(column.byteLength / 4) * 4;
}

function withHeader(magic: string, columns: number, rows: number, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  bytes.set(UTF8.encode(magic));
  view.setUint16(4, MAP_FORMAT, true);
  view.setUint16(6, columns, true);
  view.setUint32(8, rows, true);
  return bytes;
}

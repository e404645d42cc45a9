import type { z } from "zod";
import { damaged, parseVersioned } from "../snapshot/verify.ts";

const ALIGN = 4;

/** The length of a JSON header, the header, then each array at a multiple of four bytes. All is little-endian. */
export function packArrays(header: object, arrays: readonly ArrayBufferView[]): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(header));
  const parts = [Uint32Array.of(json.length), json, ...arrays];
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + padded(part.byteLength), 0));
  let at = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += padded(byteLength);
  }
  return bytes;
}

/** `next` gives a copy of the following array's bytes. */
export function unpackArrays<Header extends { format: number }>(
  path: string,
  bytes: Uint8Array,
  schema: z.ZodType<Header>,
): { header: Header; next: (length: number) => ArrayBuffer } {
  let at = 0;
  const next = (length: number): ArrayBuffer => {
    const start = at;
    if (start + length > bytes.length) throw damaged(path, "is cut short");
    at += padded(length);
    return new Uint8Array(bytes.subarray(start, start + length)).buffer;
  };
  const length = new DataView(next(ALIGN)).getUint32(0, true);
  return { header: parseVersioned(path, new Uint8Array(next(length)), schema), next };
}

function padded(length: number): number {
  return Math.ceil(length / ALIGN) * ALIGN;
}

// A bundle is the line `throughline bundle 1`, the header's length as a little-endian 32-bit number, the header in JSON,
// each job's bytes in the header's order, and the SHA-256 of all that.
import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, closeSync, fstatSync, fsyncSync, openSync, readSync, renameSync, rmSync } from "node:fs";
import { BUNDLE_FORMAT, BundleHeader } from "../../schemas/shards.ts";

export const BUNDLE_EXTENSION = ".bundle";

export type BundleContent =
  /** `start` is where the first job's bytes are. */
  | { readonly kind: "whole"; readonly header: BundleHeader; readonly start: number }
  | { readonly kind: "newer"; readonly format: number }
  | { readonly kind: "corrupt"; readonly why: string };

const FIRST_LINE = /^throughline bundle ([1-9]\d{0,8})\n/;
const [FIRST_LINE_BYTES, LENGTH_BYTES, HASH_BYTES] = [32, 4, 32];
const BLOCK_BYTES = 1024 * 1024;

export function bundleName(shard: number, shards: number): string {
  return `shard-${shard}-of-${shards}${BUNDLE_EXTENSION}`;
}

/** The file appears whole or not at all, also where two tries of one shard overlap. Returns its size. */
export function writeBundle(file: string, header: BundleHeader, payloads: readonly Uint8Array[]): number {
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(json.length);
  const parts = [Buffer.from(`throughline bundle ${BUNDLE_FORMAT}\n`), length, json, ...payloads];
  parts.push(parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest());

  const draft = `${file}.${randomUUID()}.draft`;
  try {
    const descriptor = openSync(draft, "wx");
    try {
      for (const part of parts) appendFileSync(descriptor, part);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  return parts.reduce((sum, part) => sum + part.length, 0);
}

/** Checks every byte, and keeps only the header in memory. */
export function readBundle(descriptor: number): BundleContent {
  const end = fstatSync(descriptor).size - HASH_BYTES;
  const [line, format] = FIRST_LINE.exec(readAt(descriptor, 0, FIRST_LINE_BYTES).toString("latin1")) ?? [];
  if (line === undefined) return { kind: "corrupt", why: "it does not start as a bundle does" };
  if (Number(format) > BUNDLE_FORMAT) return { kind: "newer", format: Number(format) };

  const hash = createHash("sha256");
  for (let at = 0; at < end; at += BLOCK_BYTES) hash.update(readAt(descriptor, at, Math.min(BLOCK_BYTES, end - at)));
  const headerAt = line.length + LENGTH_BYTES;
  if (end < headerAt || !hash.digest().equals(readAt(descriptor, end, HASH_BYTES))) {
    return { kind: "corrupt", why: "its checksum does not match, so it was cut short or changed" };
  }

  const start = Math.min(end, headerAt + readAt(descriptor, line.length, LENGTH_BYTES).readUInt32LE());
  const header = parseHeader(readAt(descriptor, headerAt, start - headerAt));
  if (header?.jobs.reduce((at, { bytes }) => at + bytes, start) === end) return { kind: "whole", header, start };
  return { kind: "corrupt", why: "its header does not describe it" };
}

/** Shorter only at the end of the file. */
export function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  let filled = 0;
  for (let read = -1; read !== 0 && filled < length; filled += read) {
    read = readSync(descriptor, bytes, filled, length - filled, position + filled);
  }
  return bytes.subarray(0, filled);
}

function parseHeader(bytes: Buffer): BundleHeader | undefined {
  try {
    return BundleHeader.parse(JSON.parse(bytes.toString()));
  } catch {
    return undefined;
  }
}

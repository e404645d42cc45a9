// A pack holds many cache entries in one file, because thousands of small files are slow to write, copy and prune.
// Each record is a 16-byte key, the payload's length and CRC-32 as little-endian 32-bit numbers, and the payload.
import { appendFileSync, fstatSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";

export const KEY_BYTES = 16;
const HEADER_BYTES = KEY_BYTES + 8;

export interface PackEntry {
  /** In hexadecimal. */
  readonly key: string;
  readonly descriptor: number;
  readonly offset: number;
  readonly length: number;
  readonly checksum: number;
}

/** Stops at the first record that does not fit in the file. */
export function listPack(descriptor: number): PackEntry[] {
  const { size } = fstatSync(descriptor);
  const header = Buffer.alloc(HEADER_BYTES);
  const entries: PackEntry[] = [];
  let offset = 0;
  while (readSync(descriptor, header, 0, HEADER_BYTES, offset) === HEADER_BYTES) {
    offset += HEADER_BYTES;
    const length = header.readUInt32LE(KEY_BYTES);
    if (length === 0 || offset + length > size) break;
    const key = header.toString("hex", 0, KEY_BYTES);
    entries.push({ key, descriptor, offset, length, checksum: header.readUInt32LE(KEY_BYTES + 4) });
    offset += length;
  }
  return entries;
}

/** Undefined for a damaged entry. */
export function readEntry({ key, descriptor, offset, length, checksum }: PackEntry): Buffer | undefined {
  const payload = Buffer.allocUnsafe(length);
  const whole = readSync(descriptor, payload, 0, length, offset) === length;
  return whole && checksumOf(key, payload) === checksum ? payload : undefined;
}

export function appendEntry(descriptor: number, key: string, payload: Uint8Array): void {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(key, "hex");
  header.writeUInt32LE(payload.length, KEY_BYTES);
  header.writeUInt32LE(checksumOf(key, payload), KEY_BYTES + 4);
  appendFileSync(descriptor, Buffer.concat([header, payload]));
}

function checksumOf(key: string, payload: Uint8Array): number {
  return crc32(payload, crc32(key));
}

// One cache entry: the length of a JSON header as a little-endian 32-bit number, the header, and the files' bytes.
// Its version is the digest of the code, which is part of its key.
import type { BoundFile } from "../../../../../schemas/bound.ts";
import type { FileKey } from "../../../../../schemas/estate.ts";
import type { Assumptions } from "../assumptions.ts";
import { newReader } from "../../../../../schemas/packed/reader.ts";
import { readFile, writeFile } from "../../../../../schemas/packed/packed-file.ts";
import { newWriter, type StoredType, type Value } from "../../../../../schemas/packed/writer.ts";

/** What a file's binding rests on, beside the declarations that its project can see. */
interface Grounds {
  readonly facts: string;
  readonly assumed: Assumptions;
}

interface StoredFile extends Grounds {
  readonly read: () => BoundFile;
}

interface Header {
  readonly files: readonly (Grounds & { readonly file: FileKey; readonly offset: number })[];
  readonly values: readonly Value[];
  readonly types: readonly StoredType[];
}

const LENGTH_BYTES = 4;

/** Files are added as they are bound, while the processor still has them at hand. */
export function startEntry(): {
  readonly add: (bound: BoundFile, grounds: Grounds) => void;
  readonly finish: () => Uint8Array;
} {
  const writer = newWriter({ keepsIdentity: true });
  const files: Header["files"][number][] = [];
  return {
    add(bound, { facts, assumed }) {
      const offset = writer.length;
      writeFile(writer, bound);
      files.push({ file: bound.file, facts, assumed, offset });
    },
    finish() {
      const header: Header = { files, values: writer.values, types: writer.types };
      const json = Buffer.from(JSON.stringify(header));
      const length = Buffer.alloc(LENGTH_BYTES);
      length.writeUInt32LE(json.length);
      return Buffer.concat([length, json, writer.bytes.subarray(0, writer.length)]);
    },
  };
}

export function openEntry(payload: Uint8Array): ReadonlyMap<FileKey, StoredFile> {
  const entry = Buffer.from(payload.buffer, payload.byteOffset, payload.length);
  const start = LENGTH_BYTES + entry.readUInt32LE();
  const { files, values, types }: Header = JSON.parse(entry.toString("utf8", LENGTH_BYTES, start));
  const reader = newReader(entry.subarray(start), values, types);
  return new Map(
    files.map(({ file, facts, assumed, offset }) => [file, { facts, assumed, read: () => readFile(reader, offset) }]),
  );
}

import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

/** Writes to standard output no faster than it is read. */
export async function print(chunks: Iterable<string>): Promise<void> {
  await pipeline(Readable.from(chunks), process.stdout, { end: false });
}

import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

/** Writes to standard output as fast as it is read, and stops quietly when the reader leaves, as `head` does. */
export async function print(chunks: Iterable<string> | AsyncIterable<string>): Promise<void> {
  // The last write can fail after the pipeline has let go of the stream.
  if (!process.stdout.listeners("error").includes(unlessReaderLeft)) process.stdout.on("error", unlessReaderLeft);
  await pipeline(Readable.from(chunks), process.stdout, { end: false }).catch(unlessReaderLeft);
}

function unlessReaderLeft(error: unknown): void {
  const code = error instanceof Error && "code" in error ? error.code : undefined;
  if (code !== "EPIPE" && code !== "EOF" && code !== "ECONNRESET") throw error;
}

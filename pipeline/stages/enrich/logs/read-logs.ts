import { Gunzip } from "fflate";
import type { ImportFile } from "../../../../schemas/imports.ts";
import type { LogFacts } from "../../../../schemas/log-facts.ts";
import { UserError } from "../../../../schemas/user-error.ts";
import { LONGEST_LINE, readLogLines } from "../../../text/logs/read-log-lines.ts";

const FORMATS = "Give plain text, JSON lines, Serilog's compact format or `journalctl -o json`, gzipped or not.";
/** Deflate packs up to a thousand to one, so this bounds what is held at once. */
const PACKED_PIECE = 16 * 1024;
const MOST_UNPACKED = 4 * 1024 ** 3;
const SAMPLE = 4096;

/** Nothing is read until the lines are asked for, and only one is held at a time. */
export function readLogs(file: Pick<ImportFile, "chunks">): LogFacts {
  return { lines: () => readLogLines(linesOf(decoded(unpacked(file.chunks())))) };
}

function* unpacked(chunks: Iterable<Uint8Array>): Iterable<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const gunzip = new Gunzip((piece) => void pieces.push(piece));
  let isPacked: boolean | undefined;
  let size = 0;

  function push(piece: Uint8Array, isLast: boolean): Uint8Array[] {
    try {
      gunzip.push(piece, isLast);
    } catch {
      throw new UserError("The gzip data is damaged or cut short.", FORMATS);
    }
    for (const { length } of pieces) size += length;
    if (size > MOST_UNPACKED) throw new UserError("The log unpacks to more than 4 GB.", "Import a part of it.");
    return pieces.splice(0).filter(({ length }) => length > 0);
  }

  for (const chunk of chunks) {
    isPacked ??= chunk[0] === 0x1f && chunk[1] === 0x8b;
    if (!isPacked) yield chunk;
    // A copy, because the inflater keeps a part of it and the reader may use its buffer again.
    else
      for (let at = 0; at < chunk.length; at += PACKED_PIECE)
        yield* push(Uint8Array.from(chunk.subarray(at, at + PACKED_PIECE)), false);
  }
  if (isPacked) yield* push(new Uint8Array(), true);
}

function* decoded(chunks: Iterable<Uint8Array>): Iterable<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for (const chunk of chunks) {
    const isFirst = !decoder;
    decoder ??= new TextDecoder(encodingOf(chunk.subarray(0, SAMPLE)));
    const text = decoder.decode(chunk, { stream: true });
    // A log that was truncated while open starts with zeros, and is text after them.
    if (isFirst && text.replace(/^\0+/, "").slice(0, SAMPLE).split("\0", 6).length > 5) {
      throw new UserError("It is binary data, not a log.", FORMATS);
    }
    yield text;
  }
  yield decoder?.decode() ?? "";
}

function encodingOf(sample: Uint8Array): string {
  if (sample[0] === 0xff && sample[1] === 0xfe) return "utf-16le";
  if (sample[0] === 0xfe && sample[1] === 0xff) return "utf-16be";
  // Without a mark, UTF-16 shows in that every other byte is zero.
  const balance = sample.reduce((sum, byte, at) => sum + (byte === 0 ? (at % 2) * 2 - 1 : 0), 0);
  if (Math.abs(balance) > sample.length / 6) return balance > 0 ? "utf-16le" : "utf-16be";
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(sample, { stream: true });
    return "utf-8";
  } catch {
    return "windows-1252";
  }
}

function* linesOf(texts: Iterable<string>): Iterable<string> {
  let open = "";
  for (const text of texts) {
    // A CRLF that two pieces share gives a blank line, which counts for nothing.
    const [first = "", ...rest] = text.replaceAll("\0", "").split(/\r\n?|\n/);
    if (open.length <= LONGEST_LINE) open += first;
    for (const line of rest) {
      yield open;
      open = line;
    }
  }
  yield open;
}

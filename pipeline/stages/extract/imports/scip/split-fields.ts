import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { UserError } from "../../../../../schemas/user-error.ts";

const MAX_MEGABYTES = 256;
/** A tag and a length, of five bytes each at most. */
const LONGEST_HEADER = 10;

/** The fields of an index, one at a time, so that no more than one document's bytes are held. All are messages. */
export function* splitFields(chunks: Iterable<Uint8Array>): Iterable<{ field: number; bytes: Uint8Array }> {
  const source = chunks[Symbol.iterator]();
  let held: Uint8Array = new Uint8Array();

  function hold(wanted: number): boolean {
    if (held.length >= wanted) return true;
    const parts = [held];
    let size = held.length;
    while (size < wanted) {
      const next = source.next();
      if (next.done) break;
      // The source may reuse its buffer.
      parts.push(new Uint8Array(next.value));
      size += next.value.length;
    }
    held = Buffer.concat(parts);
    return size >= wanted;
  }

  try {
    while (hold(LONGEST_HEADER) || held.length > 0) {
      const header = new BinaryReader(held);
      const [field, type] = header.tag();
      if (type !== WireType.LengthDelimited) throw new Error("a field is not a message");
      const end = header.uint32() + header.pos;
      if (end > MAX_MEGABYTES * 1024 * 1024) {
        throw new UserError(
          `One part of it claims more than ${MAX_MEGABYTES} MB.`,
          "Check that it is a SCIP index, and leave generated files out of it.",
        );
      }
      if (!hold(end)) throw new Error("it ends in the middle of a message");
      yield { field, bytes: held.subarray(header.pos, end) };
      held = held.subarray(end);
    }
  } finally {
    source.return?.();
  }
}

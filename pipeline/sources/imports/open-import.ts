import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { dirname, join, posix, win32 } from "node:path";
import type { ImportFile, ImportName } from "../../../schemas/imports.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { decodeText } from "../decode-text.ts";
import { isInside } from "../is-inside.ts";
import { spellOnDisk } from "./spell-on-disk.ts";

const MEGABYTE = 1024 * 1024;
/** Just under the longest string that Node can hold. */
const MAX_TEXT_MEGABYTES = 500;

/** `location` and `root` are real paths. Nothing outside `root` can be reached from the file. */
export function openImport({ kind, repo, name }: ImportName, location: string, root: string): ImportFile {
  const { size } = statSync(location);
  let hash: string | undefined;
  return {
    kind,
    repo,
    name,
    size,
    // Most builds never ask, and a log can be large.
    get hash() {
      return (hash ??= hashOf(chunksOf(location, size)));
    },
    chunks: () => chunksOf(location, size),
    text: () => textOf(location, size),
    beside(relative) {
      const way = relative.replaceAll("\\", "/");
      const found = win32.isAbsolute(way) ? undefined : confinedFile(join(dirname(location), way), root);
      if (found === undefined) return undefined;
      return openImport({ kind, repo, name: posix.join(posix.dirname(name), way).normalize("NFC") }, found, root);
    },
  };
}

/** The real path of a plain file, if it lies in `root` and not among git's own files, which can hold credentials. */
export function confinedFile(path: string, root: string): string | undefined {
  try {
    if (!isInside(root, path)) return undefined;
    const real = realpathSync(spellOnDisk(root, path));
    const isAllowed = isInside(root, real) && !/(^|[\\/])\.git([\\/]|$)/i.test(real.slice(root.length));
    return isAllowed && statSync(real).isFile() ? real : undefined;
  } catch {
    return undefined;
  }
}

/** Stops at `size`, since a log may grow while it is read. */
function* chunksOf(location: string, size: number): Iterable<Uint8Array> {
  const descriptor = openSync(location, "r");
  try {
    for (let left = size; left > 0;) {
      const chunk = Buffer.allocUnsafe(Math.min(left, MEGABYTE));
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      left -= length;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function hashOf(chunks: Iterable<Uint8Array>): string {
  const hash = createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex").slice(0, 32);
}

function textOf(location: string, size: number): string {
  if (size > MAX_TEXT_MEGABYTES * MEGABYTE) {
    throw new UserError(`It is larger than ${MAX_TEXT_MEGABYTES} MB.`, "Split it.");
  }
  return decodeImport(readFileSync(location));
}

export function decodeImport(bytes: Buffer): string {
  const text = decodeText(bytes);
  if (text === undefined) throw new UserError("It holds binary data.", "Looked for text in UTF-8 or UTF-16.");
  return text;
}

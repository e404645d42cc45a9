import { messageOf } from "../text/message-of.ts";
import type { ReadBytes } from "./snapshot.ts";
import { sha256, SnapshotError } from "./verify.ts";

export const MISSING = "is missing";

/** A file's bytes, or what is wrong with it, in words that follow its name. */
export async function checkFile(
  read: ReadBytes,
  path: string,
  listed?: { readonly bytes: number; readonly sha256: string },
): Promise<Uint8Array | string> {
  let content: Uint8Array;
  try {
    content = await read(path);
  } catch (error) {
    if (error instanceof SnapshotError) throw error;
    // The system's message holds a local path, which a server must not pass on.
    const code = error instanceof Error && "syscall" in error && "code" in error ? String(error.code) : undefined;
    return code === "ENOENT" ? MISSING : `cannot be read (${code ?? messageOf(error)})`;
  }
  if (!listed) return content;
  if (content.length !== listed.bytes) return `has ${content.length} bytes, not ${listed.bytes}`;
  const hash = await sha256(content);
  return hash && hash !== listed.sha256 ? "does not match its hash" : content;
}

import { open } from "node:fs/promises";
import { errorCode } from "../sources/error-code.ts";

/** Windows cannot flush a folder or a read-only file, and some file systems cannot flush at all. */
const UNSUPPORTED = new Set(["EPERM", "EACCES", "EISDIR", "EINVAL", "ENOTSUP", "ENOSYS"]);

/** Puts a file's bytes, or a folder's names, on the disk. Otherwise a power cut could keep a later rename without them. */
export async function flush(path: string): Promise<void> {
  try {
    const handle = await open(path, process.platform === "win32" ? "r+" : "r");
    await handle.sync().finally(() => handle.close());
  } catch (error) {
    if (!UNSUPPORTED.has(errorCode(error) ?? "")) throw error;
  }
}

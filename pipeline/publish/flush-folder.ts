import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { flush } from "../state/flush.ts";

/** Flushes that run together share the file system's commits. */
const AT_ONCE = 32;

/** Puts a folder and all that is under it on the disk, before a rename makes it the one that counts. */
export async function flushFolder(folder: string): Promise<void> {
  const paths = [...(await readdir(folder, { recursive: true })), ""];
  for (let start = 0; start < paths.length; start += AT_ONCE) {
    await Promise.all(paths.slice(start, start + AT_ONCE).map((path) => flush(join(folder, path))));
  }
}

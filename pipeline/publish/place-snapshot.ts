import { mkdir, readFile, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { flush } from "../state/flush.ts";
import { renamePatiently } from "../state/rename-patiently.ts";
import { flushFolder } from "./flush-folder.ts";
import { listFiles } from "./list-files.ts";

/** Gives a sealed folder its lasting name. One that has the name already may have readers, so it is mended in place. */
export async function placeSnapshot(staged: string, published: string): Promise<void> {
  if ((await stat(published).catch(() => undefined))?.isDirectory()) {
    for (const path of await listFiles(staged)) await mend(join(staged, path), join(published, path));
    await flushFolder(published);
  } else {
    await flushFolder(staged);
    await rm(published, { force: true });
    await renamePatiently(staged, published);
  }
  await flush(dirname(published));
}

async function mend(whole: string, copy: string): Promise<void> {
  const bytes = await readFile(copy).catch(() => undefined);
  if (bytes?.equals(await readFile(whole))) return;
  if (!bytes) await rm(copy, { recursive: true, force: true });
  await mkdir(dirname(copy), { recursive: true });
  await renamePatiently(whole, copy);
}

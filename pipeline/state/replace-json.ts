import { readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { flush } from "./flush.ts";
import { renamePatiently } from "./rename-patiently.ts";
import { writeFailure } from "./write-failure.ts";

/** The names that a killed writer can leave. */
export const LEFT_DRAFT = /(\.json|^\.gitignore)\.draft$/;

/** A reader sees the old file or the new one, also after a crash or a power cut. The caller holds the run lock. */
export function replaceJson(file: string, value: unknown, mode?: number): Promise<void> {
  return replaceText(file, `${JSON.stringify(value, null, 2)}\n`, mode);
}

/** Never written in place: cut short, it would let git see what it hides. */
export async function replaceGitignore(folder: string, text: string): Promise<void> {
  const file = join(folder, ".gitignore");
  if ((await readFile(file, "utf8").catch(() => undefined)) !== text) await replaceText(file, text);
}

async function replaceText(file: string, text: string, mode?: number): Promise<void> {
  const draft = `${file}.draft`;
  try {
    await writeFile(draft, text, { mode, flush: true });
    await renamePatiently(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw writeFailure(file, error);
  }
  await flush(dirname(file));
}

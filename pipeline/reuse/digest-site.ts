import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Estate } from "../../schemas/estate.ts";
import { localToday } from "../docs/loops/days.ts";
import { listFiles } from "../publish/list-files.ts";
import { SHELL } from "../publish/packaged.ts";
import { readLatest } from "../publish/read-latest.ts";
import { sha256 } from "../sources/sha256.ts";
import { STATE_FOLDER } from "../state/read-state.ts";

/** Of all that the trend and the site's data are made from, beside the published snapshot. */
export async function digestSiteInputs(outFolder: string, { corpus }: Estate): Promise<string> {
  const latest = await readLatest(outFolder);
  const days = [new Date().toISOString().slice(0, 10), localToday()];
  const run = { ...latest?.run, finishedAt: undefined, milliseconds: undefined };
  const state = await digestFolder(resolve(outFolder, run.state ?? STATE_FOLDER));
  // Specs are checked against the working trees, where files count that no build reads.
  const specs =
    corpus && latest && (await (await import("../publish/site/specs-files.ts")).specsFiles(outFolder, latest.digest));
  return sha256(JSON.stringify([latest?.digest, days, run, state, await digestFolder(SHELL), [...(specs ?? [])]]));
}

/** Null where it is missing, or cannot be read. */
export async function digestFolder(folder: string): Promise<string | null> {
  try {
    const hash = createHash("sha256");
    for (const path of await listFiles(folder)) {
      const bytes = readFileSync(join(folder, path));
      hash.update(`${path}\0${bytes.length}\0`).update(bytes);
    }
    return hash.digest("hex");
  } catch {
    return null;
  }
}

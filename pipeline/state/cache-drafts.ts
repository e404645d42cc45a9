import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hasOwner, ownerMark } from "./owner-mark.ts";

const SILENT_MINUTES = 60;

/** A path for a file that is still being written, in a folder that runs share without a lock. */
export function newDraft(folder: string): string {
  return join(folder, `${ownerMark()}.draft`);
}

/** Removes the drafts of killed runs. It never throws: what cannot go now is tried by the next run. */
export function sweepDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const path = join(folder, name);
      if (name.endsWith(".draft") && !hasOwner(path, SILENT_MINUTES)) rmSync(path, { force: true });
    }
  } catch {
    // The folder is not there yet, or is read-only.
  }
}

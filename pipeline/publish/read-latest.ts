import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Latest } from "../../schemas/manifest.ts";
import { parseVersioned } from "../snapshot/verify.ts";

/** For writers, which replace a record that is missing or damaged. */
export async function readLatest(outFolder: string): Promise<Latest | undefined> {
  try {
    return parseVersioned("latest.json", await readFile(join(outFolder, "latest.json")), Latest);
  } catch {
    return undefined;
  }
}

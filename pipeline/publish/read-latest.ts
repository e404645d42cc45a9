import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Latest } from "../../schemas/manifest.ts";
import { parseVersioned } from "../snapshot/verify.ts";

/** For writers, which replace a record that is missing or damaged. Their lock has refused a newer one. */
export async function readLatest(outFolder: string, name = "latest.json"): Promise<Latest | undefined> {
  try {
    return parseVersioned(name, await readFile(join(outFolder, name)), Latest);
  } catch {
    return undefined;
  }
}

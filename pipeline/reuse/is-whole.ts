import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Manifest } from "../../schemas/manifest.ts";
import { sha256 } from "../sources/sha256.ts";

/** Whether an output folder has a snapshot, with every file as it was written. */
export function isWhole(outFolder: string, digest: string): boolean {
  const read = (path: string): Buffer => readFileSync(join(outFolder, "snapshots", digest, path));
  try {
    const manifest = read("manifest.json");
    if (sha256(manifest) !== digest) return false;
    const { files }: Manifest = JSON.parse(manifest.toString());
    return Object.entries(files).every(([path, listed]) => sha256(read(path)) === listed.sha256);
  } catch {
    return false;
  }
}

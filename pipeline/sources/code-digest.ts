import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { PACKAGE, RUNS_FROM_SOURCE } from "./own-files.ts";

let whole: string | undefined;

/** Changes whenever throughline could give another result for the same input. Two commits can share a version. */
export function codeDigest(): string {
  return (whole ??= digestOf(RUNS_FROM_SOURCE ? ["pipeline", "schemas"] : ["dist/pipeline"]));
}

/** The same for extraction alone, so that work on a later stage keeps the cache. The import rules fix the folders. */
export function extractorDigest(): string {
  return RUNS_FROM_SOURCE ? digestOf(["pipeline/stages/extract", "pipeline/text", "schemas"]) : codeDigest();
}

function digestOf(folders: readonly string[]): string {
  const hash = createHash("sha256");
  for (const file of folders.flatMap(filesUnder)) hash.update(readFileSync(file)).update("\0");
  const { version, dependencies } = manifestIn(PACKAGE);
  return hash.update([version, ...Object.keys(dependencies ?? {}).map(installedVersion)].join(" ")).digest("hex");
}

function filesUnder(folder: string): string[] {
  return readdirSync(join(PACKAGE, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).replaceAll("\\", "/"))
    .toSorted();
}

/** Looked up by folder, since a package need not export its manifest. */
function installedVersion(library: string): string {
  const folders = createRequire(import.meta.url).resolve.paths(library) ?? [];
  const found = folders.map((folder) => join(folder, library)).find((it) => existsSync(join(it, "package.json")));
  return found ? manifestIn(found).version : "";
}

function manifestIn(folder: string): { version: string; dependencies?: Record<string, string> } {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

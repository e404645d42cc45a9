import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The import rules keep an extractor's own code within these folders. */
const CODE_FOLDERS = ["./", "../../text/", "../../../schemas/"];
const LIBRARIES = [
  "ts-morph",
  "@angular/compiler",
  "@vue/compiler-core",
  "svelte",
  "web-tree-sitter",
  "tree-sitter-c-sharp",
];

/** Changes whenever an extractor could give another result for the same input. */
export function extractorDigest(): string {
  const code = CODE_FOLDERS.flatMap((folder) => filesUnder(fileURLToPath(new URL(folder, import.meta.url))));
  const hash = createHash("sha256");
  for (const file of [...code, ...LIBRARIES.flatMap(manifestOf)]) hash.update(readFileSync(file)).update("\0");
  return hash.digest("hex");
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .toSorted();
}

/** Looked up by folder, since a package need not export its manifest. */
function manifestOf(library: string): string[] {
  const folders = createRequire(import.meta.url).resolve.paths(library) ?? [];
  return folders
    .map((folder) => join(folder, library, "package.json"))
    .filter(existsSync)
    .slice(0, 1);
}

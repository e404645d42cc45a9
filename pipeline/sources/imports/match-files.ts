import { readdirSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch";
import { compareText } from "../../text/compare-text.ts";

/** A wildcard never enters these; a path may still name them. */
const NOT_SEARCHED = new Set([".git", "node_modules", ".venv"]);

/** The paths under `root` that a glob matches, sorted. Ignore files do not count, and no link to a folder is entered. */
export function matchFiles(root: string, glob: string): string[] {
  const { base, isGlob } = picomatch.scan(glob, { nonegate: true });
  if (!isGlob) return [];
  const matches = picomatch(glob.normalize("NFC"), { dot: true, nonegate: true });
  const deepest = glob.includes("**") ? Infinity : glob.split("/").length;
  const found: string[] = [];
  const folders = [base === "" ? "" : `${base}/`];
  for (const prefix of folders) {
    for (const entry of entriesOf(join(root, prefix))) {
      const path = prefix + entry.name;
      if (!entry.isDirectory()) {
        if (matches(path.normalize("NFC"))) found.push(path);
      } else if (!NOT_SEARCHED.has(entry.name) && path.split("/").length < deepest) folders.push(`${path}/`);
    }
  }
  return found.toSorted(compareText);
}

function entriesOf(folder: string): { name: string; isDirectory(): boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

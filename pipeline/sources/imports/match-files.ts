import { readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch";
import { compareText } from "../../text/compare-text.ts";
import { plainGlob } from "../../text/plain-glob.ts";
import { isInside } from "../is-inside.ts";
import { spellOnDisk } from "./spell-on-disk.ts";

/** A wildcard never enters these; a path may still name them. */
const NOT_SEARCHED = new Set([".git", "node_modules", ".venv"]);

/** The paths under `root` that a glob matches, sorted. Ignore files do not count, and no link to a folder is entered. */
export function matchFiles(root: string, glob: string): string[] {
  const { base, isGlob } = picomatch.scan(glob, { nonegate: true });
  if (!isGlob) return [];
  const matches = picomatch(plainGlob(glob), { dot: true, nonegate: true });
  const deepest = glob.includes("**") ? Infinity : glob.split("/").length;
  const found: string[] = [];
  const folders = [base === "" ? "" : `${base}/`];
  for (const prefix of folders) {
    for (const entry of entriesOf(root, join(root, prefix))) {
      const path = prefix + entry.name;
      if (!entry.isDirectory()) {
        if (matches(path.normalize("NFC"))) found.push(path);
      } else if (!NOT_SEARCHED.has(entry.name) && path.split("/").length < deepest) folders.push(`${path}/`);
    }
  }
  return found.toSorted(compareText);
}

function entriesOf(root: string, folder: string): { name: string; isDirectory(): boolean }[] {
  try {
    // The part of a glob before its first wildcard may name a link.
    const real = realpathSync(spellOnDisk(root, folder));
    return isInside(root, real) ? readdirSync(real, { withFileTypes: true }) : [];
  } catch {
    return [];
  }
}

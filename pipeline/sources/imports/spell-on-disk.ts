import { existsSync, readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { compareText } from "../../text/compare-text.ts";
import { foldPath } from "../../text/fold-path.ts";

/** A path under `root` with the letter case and accents that it has on disk, so that Linux finds what Windows finds. */
export function spellOnDisk(root: string, path: string): string {
  if (existsSync(path)) return path;
  return relative(root, path)
    .split(sep)
    .reduce((folder, name) => {
      if (existsSync(join(folder, name))) return join(folder, name);
      return join(folder, namesIn(folder).find((it) => foldPath(it) === foldPath(name)) ?? name);
    }, root);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).toSorted(compareText);
  } catch {
    return [];
  }
}

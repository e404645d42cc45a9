import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { compareText } from "../text/compare-text.ts";
import { BUNDLE_EXTENSION } from "./bundle-file.ts";

const FIX =
  "Run `throughline extract --shard I/N` for each shard, and give `--bundles` the folder with what they wrote.";

/** Folders are searched at any depth, since an engine may put each shard's output in one of its own. */
export function findBundles(places: readonly string[]): string[] {
  const files = places.flatMap((place) => {
    const found = statSync(place, { throwIfNoEntry: false });
    if (!found) throw new UserError(`The bundles are missing: ${place} does not exist.`, FIX);
    return found.isDirectory() ? bundlesUnder(place) : [place];
  });
  if (files.length > 0) return [...new Map(files.map((file) => [resolve(file), file])).values()].sort(compareText);
  throw new UserError(`The bundles are missing: there is no *${BUNDLE_EXTENSION} file in ${places.join(", ")}.`, FIX);
}

function bundlesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return bundlesUnder(path);
    return entry.name.endsWith(BUNDLE_EXTENSION) ? [path] : [];
  });
}

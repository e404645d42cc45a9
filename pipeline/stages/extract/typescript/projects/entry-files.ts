import type { FileKey } from "../../../../../schemas/estate.ts";
import { compareText } from "../../../../text/compare-text.ts";
import type { EstateTree } from "./estate-tree.ts";
import { textsIn } from "./match-pattern.ts";
import { packageFile, sourceOf, unbuiltPaths } from "./package-file.ts";
import type { Manifest } from "./read-manifests.ts";

const SCRIPT_PATH = /^[\w./-]+\.[cm]?[jt]sx?$/;

/** What a manifest offers to importers, installs as a program, or runs in its `scripts`. */
export function entryFiles(tree: EstateTree, manifest: Manifest): FileKey[] {
  const run = manifest.commands.flatMap((command) => command.split(/[\s"'=;&|]+/)).filter((it) => SCRIPT_PATH.test(it));
  const targets = [...manifest.mains, ...textsIn(manifest.exports), ...textsIn(manifest.bin), ...run];
  const files = [packageFile(tree, manifest, "."), ...targets.flatMap((target) => filesOf(tree, manifest, target))];
  return [...new Set(files.flatMap((file) => file ?? []))].sort(compareText);
}

function filesOf(tree: EstateTree, manifest: Manifest, target: string): FileKey[] {
  if (!target.includes("*")) return [sourceOf(tree, manifest, [target]) ?? []].flat();
  const matches = unbuiltPaths(target).map((path) => {
    const [prefix = "", suffix = ""] = tree.join(manifest.folder, path).split("*");
    return tree.scriptFiles.filter((key) => key.startsWith(prefix) && key.replace(/\.\w+$/, "").endsWith(suffix));
  });
  return matches.find((files) => files.length > 0) ?? [];
}

import type { FileKey } from "../../../../../schemas/estate.ts";
import { isRecord } from "../../../../text/is-record.ts";
import type { EstateTree } from "./estate-tree.ts";
import { matchPattern, textsIn } from "./match-pattern.ts";
import type { Manifest } from "./read-manifests.ts";

const OUTPUT_FOLDER = /^(?:dist|build|out|output|lib|bin|types|typings|umd|cjs|mjs|commonjs|f?esm?\d*)(?:[-.].+)?$/;
const OUTPUT_EXTENSION = /(?:\.(?:d|esm?|cjs|umd|module|modern|min))*\.[cm]?[jt]sx?$/;
const SOURCE_FOLDERS = ["src", "source", "lib", "."];

/** The source behind a package's subpath, which is `.` or starts with `./`. */
export function packageFile(tree: EstateTree, manifest: Manifest, subpath: string): FileKey | undefined {
  const { exports } = manifest;
  const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."));
  const exported = hasSubpaths ? matchPattern(exports, subpath) : subpath === "." ? textsIn(exports) : [];
  const fallbacks = subpath === "." ? [...manifest.mains, "index", "public-api", "public_api"] : [subpath];
  return sourceOf(tree, manifest, exported) ?? sourceOf(tree, manifest, fallbacks);
}

/** Manifests name built files, which a checkout lacks: `dist/esm/a.js` is looked for as `src/a.ts` too. */
export function sourceOf(tree: EstateTree, { folder }: Manifest, targets: readonly string[]): FileKey | undefined {
  const files = targets.flatMap((target) =>
    [target, ...unbuiltPaths(target)].flatMap((path) => tree.script(tree.join(folder, path)) ?? []),
  );
  return files.find((file) => !/\.d\.[cm]?ts$/.test(file)) ?? files[0];
}

export function unbuiltPaths(target: string): string[] {
  const parts = target.replace(/^\.\//, "").replace(OUTPUT_EXTENSION, "").split("/");
  const tails = [parts.join("/")];
  while (OUTPUT_FOLDER.test(parts[0] ?? "")) {
    parts.shift();
    tails.push(parts.join("/"));
  }
  return tails.flatMap((tail) => SOURCE_FOLDERS.map((folder) => `${folder}/${tail}`));
}

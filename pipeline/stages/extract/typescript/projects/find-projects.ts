import { posix } from "node:path";
import type { SourceFile } from "../../../../../schemas/estate.ts";
import { compareText } from "../../../../text/compare-text.ts";
import { type EstateTree, foldersAround } from "./estate-tree.ts";
import type { Manifest } from "./read-manifests.ts";

export interface ScriptProject {
  readonly key: string;
  readonly repo: string;
  readonly folder: string;
  readonly files: readonly SourceFile[];
  /** The nearest one, which may stand in a folder above. */
  readonly manifest: Manifest | undefined;
}

const MARKER = /\/(?:tsconfig|jsconfig|package)\.json$/i;
const DOTNET_WEB_ROOT = /\/wwwroot$/;

/** A script belongs to the nearest folder with a configuration or manifest, listed there or not, else to its repository. */
export function findProjects(
  tree: EstateTree,
  scripts: readonly SourceFile[],
  manifests: readonly Manifest[],
): ScriptProject[] {
  const marked = new Set(tree.jsonFiles.filter((key) => MARKER.test(key)).map((key) => posix.dirname(key)));
  const byRoot = new Map<string, SourceFile[]>();
  for (const file of scripts) {
    const folders = foldersAround(file.key);
    // Plain scripts share their globals, but not with the scripts of another site.
    const root = folders.find((it) => marked.has(it)) ?? folders.find((it) => DOTNET_WEB_ROOT.test(it)) ?? file.repo;
    const files = byRoot.get(root) ?? [];
    files.push(file);
    byRoot.set(root, files);
  }
  return [...byRoot]
    .map(([root, files]): ScriptProject => {
      const [repo = root, ...parts] = root.split("/");
      const rootKey = byRoot.has(`${repo}/${repo}`) ? `${repo}/.` : `${repo}/${repo}`;
      const [manifest] = foldersAround(`${root}/`).flatMap((folder) => manifests.filter((it) => it.folder === folder));
      return { key: parts.length > 0 ? root : rootKey, repo, folder: parts.join("/"), files, manifest };
    })
    .sort((a, b) => compareText(a.key, b.key));
}

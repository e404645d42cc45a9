import { posix } from "node:path";
import { z } from "zod";
import type { FileKey } from "../../../../../schemas/estate.ts";
import type { EstateTree } from "./estate-tree.ts";
import { packageNameOf } from "./package-name.ts";
import type { Manifest } from "./read-manifests.ts";

/** What one tsconfig says about finding modules, with `extends` applied and its folders made absolute. */
export interface Aliases {
  readonly baseUrl?: string;
  readonly paths?: { readonly folder: string; readonly patterns: Readonly<Record<string, unknown>> };
  readonly rootDirs?: readonly string[];
  readonly jsxImportSource?: string;
}

const TsConfig = z.object({
  extends: z.union([z.string().transform((path) => [path]), z.array(z.string())]).catch([]),
  references: z.array(z.object({ path: z.string() })).catch([]),
  compilerOptions: z
    .object({
      baseUrl: z.string().optional().catch(undefined),
      paths: z.record(z.string(), z.array(z.string()).catch([])).optional().catch(undefined),
      jsxImportSource: z.string().optional().catch(undefined),
      rootDirs: z.array(z.string()).optional().catch(undefined),
    })
    .catch({}),
});
const MAX_EXTENDED = 100;
const MAIN_CONFIG = /\/[jt]sconfig\.json$/i;
const ANY_CONFIG = /\/[jt]sconfig[^/]*\.json$/i;

/** For each folder with configurations: the main one's aliases, then those of its references and its neighbours. */
export function readAliases(tree: EstateTree, manifests: readonly Manifest[]): Map<string, Aliases[]> {
  const mains = tree.jsonFiles.filter((key) => MAIN_CONFIG.test(key));
  const referenced = (key: FileKey): FileKey[] =>
    (tree.json(key, TsConfig)?.references ?? [])
      .map(({ path }) => tree.spelled(tree.join(posix.dirname(key), path)))
      .filter((path) => path.endsWith(".json") && !MAIN_CONFIG.test(path));
  const byFolder = new Map<string, Set<FileKey>>();
  for (const key of [...mains, ...tree.jsonFiles.filter((it) => ANY_CONFIG.test(it))]) {
    const folder = posix.dirname(key);
    byFolder.set(folder, new Set([...(byFolder.get(folder) ?? []), key, ...referenced(key)]));
  }
  return new Map(
    [...byFolder].map(([folder, keys]) => [
      folder,
      [...keys].map((key) => aliasesOf(tree, manifests, key, key, new Map())),
    ]),
  );
}

/** `leaf` is the configuration in use. `known` has each one that it extends once, and a cycle's as empty. */
function aliasesOf(
  tree: EstateTree,
  manifests: readonly Manifest[],
  leaf: FileKey,
  key: FileKey,
  known: Map<FileKey, Aliases>,
): Aliases {
  known.set(key, {});
  const config = tree.json(key, TsConfig);
  if (!config) return {};
  const folder = posix.dirname(key);
  const fill = (path: string, from: string): string =>
    path.replace("${configDir}", posix.relative(`/${from}`, `/${posix.dirname(leaf)}`) || ".");
  const locate = (path: string): string => tree.spelled(tree.join(folder, fill(path, folder)));

  let aliases: Aliases = {};
  for (const specifier of config.extends) {
    const base = extendedConfig(tree, manifests, folder, specifier);
    if (!base) continue;
    if (!known.has(base) && known.size < MAX_EXTENDED) known.set(base, aliasesOf(tree, manifests, leaf, base, known));
    aliases = { ...aliases, ...known.get(base) };
  }
  const { baseUrl, paths, rootDirs, jsxImportSource } = config.compilerOptions;
  if (jsxImportSource !== undefined) aliases = { ...aliases, jsxImportSource };
  if (baseUrl !== undefined) aliases = { ...aliases, baseUrl: locate(baseUrl) };
  if (rootDirs) aliases = { ...aliases, rootDirs: rootDirs.map(locate) };
  if (!paths) return aliases;
  const from = aliases.baseUrl ?? folder;
  const filled = Object.entries(paths).map(([name, targets]) => [name, targets.map((it) => fill(it, from))] as const);
  return { ...aliases, paths: { folder, patterns: Object.fromEntries(filled) } };
}

function extendedConfig(
  tree: EstateTree,
  manifests: readonly Manifest[],
  folder: string,
  specifier: string,
): FileKey | undefined {
  const { name, subpath } = packageNameOf(specifier);
  const paths = specifier.startsWith(".")
    ? [tree.join(folder, specifier)]
    : manifests.filter((manifest) => manifest.name === name).map((manifest) => tree.join(manifest.folder, subpath));
  return paths
    .flatMap((path) => [path, `${path}.json`, tree.join(path, "tsconfig.json")])
    .map(tree.spelled)
    .find((path) => tree.jsonFiles.includes(path));
}

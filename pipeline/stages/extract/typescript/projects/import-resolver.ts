import { isBuiltin } from "node:module";
import { posix } from "node:path";
import type { FileKey } from "../../../../../schemas/estate.ts";
import { isRecord } from "../../../../text/is-record.ts";
import { CONFIGURED_JSX } from "../script-job.ts";
import { type EstateTree, foldersAround } from "./estate-tree.ts";
import { matchPattern } from "./match-pattern.ts";
import { packageFile, sourceOf } from "./package-file.ts";
import { packageNameOf } from "./package-name.ts";
import { type Aliases, readAliases } from "./read-aliases.ts";
import type { Manifest } from "./read-manifests.ts";

type Resolve = (specifier: string, from: FileKey) => FileKey | undefined;

/** SvelteKit, Nuxt, Vite and Vue CLI set these in code or in a generated tsconfig. No package can have such a name. */
const USUAL_ALIASES = {
  $lib: ["src/lib"],
  "$lib/*": ["src/lib/*"],
  "@/*": ["src/*", "app/*", "*"],
  "~/*": ["src/*", "app/*", "*"],
  "@@/*": ["*"],
  "~~/*": ["*"],
};

/** A file's imports mean the same in every project that reaches it: only the folders around it have a say. */
export function importResolver(tree: EstateTree, manifests: readonly Manifest[]): Resolve {
  const aliasesByFolder = readAliases(tree, manifests);
  const manifestByFolder = new Map(manifests.map((manifest) => [manifest.folder, manifest]));
  const known = new Map<string, FileKey | undefined>();

  function atPath(path: string): FileKey | undefined {
    const manifest = manifestByFolder.get(path.replace(/\/$/, ""));
    return tree.script(path) ?? (manifest && packageFile(tree, manifest, "."));
  }

  function firstOf(paths: readonly string[]): FileKey | undefined {
    return paths.reduce<FileKey | undefined>((found, path) => found ?? atPath(path), undefined);
  }

  function relative(specifier: string, folder: string, nearest: readonly Aliases[]): FileKey | undefined {
    const path = tree.join(folder, /(?:^|\/)\.\.?$/.test(specifier) ? `${specifier}/` : specifier);
    const merged = nearest.flatMap(({ rootDirs = [] }) =>
      rootDirs
        .filter((root) => path.startsWith(posix.join(root, "/")))
        .flatMap((root) => rootDirs.map((other) => tree.join(other, path.slice(root.length)))),
    );
    return firstOf([path, ...merged]) ?? tree.scriptInAnyCase(path);
  }

  function throughPaths(specifier: string, configs: readonly Aliases[]): FileKey | undefined {
    const targets = configs.flatMap(({ baseUrl, paths }) =>
      paths ? matchPattern(paths.patterns, specifier).map((it) => tree.join(baseUrl ?? paths.folder, it)) : [],
    );
    // Under a catch-all, the package `react` must not become `React.ts`.
    const hasCatchAll = configs.some(({ paths }) => paths && Object.hasOwn(paths.patterns, "*"));
    return firstOf(targets) ?? (hasCatchAll ? undefined : targets.map(tree.scriptInAnyCase).find(Boolean));
  }

  function inPackage(specifier: string, around: readonly Manifest[], repo: string): FileKey | undefined {
    const own = around[0];
    if (specifier.startsWith("#")) {
      return own && isRecord(own.imports) ? sourceOf(tree, own, matchPattern(own.imports, specifier)) : undefined;
    }
    if (isBuiltin(specifier)) return undefined;
    const { name, subpath } = packageNameOf(specifier);
    const manifest = linkedPackage(name, around) ?? namedPackage(name, own, repo);
    return manifest && packageFile(tree, manifest, subpath);
  }

  function linkedPackage(name: string, around: readonly Manifest[]): Manifest | undefined {
    const user = around.find((manifest) => Object.hasOwn(manifest.dependencies, name));
    const path = /^(?:file|link|portal):(.+?)\/?$/.exec(user?.dependencies[name] ?? "")?.[1];
    return user && path !== undefined ? manifestByFolder.get(tree.join(user.folder, path)) : undefined;
  }

  function namedPackage(name: string, own: Manifest | undefined, repo: string): Manifest | undefined {
    // An application named after a library that it uses is not that library.
    const named = manifests.filter((it) => it.name === name && !Object.hasOwn(it.dependencies, name));
    if (own && named.includes(own)) return own.exports === undefined ? undefined : own;
    const near = named.filter(({ folder }) => folder.split("/")[0] === repo);
    const choices = near.length > 0 ? near : named;
    return choices.length === 1 ? choices[0] : undefined;
  }

  function resolve(specifier: string, from: FileKey): FileKey | undefined {
    const folders = foldersAround(from);
    const [nearest = [], ...outer] = folders.map((it) => aliasesByFolder.get(it)).filter((it) => it !== undefined);
    if (specifier.startsWith(CONFIGURED_JSX)) {
      const source = nearest.find(
        (it) => it.jsxImportSource && !it.jsxImportSource.startsWith(CONFIGURED_JSX),
      )?.jsxImportSource;
      return source === undefined ? undefined : resolve(source + specifier.slice(CONFIGURED_JSX.length), from);
    }
    if (/^\.\.?(?:[/\\]|$)/.test(specifier)) return relative(specifier, posix.dirname(from), nearest);
    const around = folders.flatMap((folder) => manifestByFolder.get(folder) ?? []);
    return (
      throughPaths(specifier, nearest) ??
      firstOf(nearest.flatMap(({ baseUrl }) => (baseUrl === undefined ? [] : tree.join(baseUrl, specifier)))) ??
      inPackage(specifier, around, folders.at(-1) ?? "") ??
      // A folder is often compiled as part of the project around it, whose aliases it then uses.
      throughPaths(specifier, outer.flat()) ??
      firstOf(
        matchPattern(USUAL_ALIASES, specifier).map((it) => tree.join(around[0]?.folder ?? folders.at(-1) ?? "", it)),
      )
    );
  }

  return (specifier, from) => {
    const key = `${posix.dirname(from)}\n${specifier}`;
    if (!known.has(key)) known.set(key, resolve(specifier, from));
    const file = known.get(key);
    // Code runs the script, but a declaration file means the declarations beside it.
    const declared = /\.d\.[cm]?ts$/.test(from) ? file?.replace(/\.([cm]?)js$/, ".d.$1ts") : undefined;
    return (declared === undefined ? undefined : tree.script(declared)) ?? file;
  };
}

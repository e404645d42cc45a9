// What the routers that go by folders have in common.
import type { Code, CodeSymbol, Fact } from "../../plugin.ts";
import { exportsOf } from "./loaded-by.ts";

export interface RouteFile {
  readonly module: CodeSymbol;
  /** The routes' own folder, with its repository. */
  readonly base: string;
  readonly folders: readonly string[];
  /** Without its last extension. */
  readonly name: string;
}

/** The script files for which `baseOf` names a folder that they are in. */
export function routeFiles(code: Code, baseOf: (key: string) => string | undefined): RouteFile[] {
  return code.symbols.files.flatMap(({ source, bound, isDotnet, isTest }) => {
    const base = isDotnet || isTest ? undefined : baseOf(source.key);
    const module = code.symbols.get(bound.declarations[0]?.id);
    if (base === undefined || !module) return [];
    const folders = source.key.slice(base.length + 1).split("/");
    return { module, base, name: folders.pop()?.replace(/\.\w+$/, "") ?? "", folders };
  });
}

/** Exports that the framework calls or reads by their names. */
export function exportedRoots(module: CodeSymbol, names: readonly string[], code: Code): Fact[] {
  return exportsOf(module, names, code).map((symbol) => ({ kind: "root", symbol, reason: "framework" }));
}

/** Whether the first file is in the folder of the second, or in one above it. */
export function isAround(outer: RouteFile, inner: RouteFile): boolean {
  return outer.base === inner.base && outer.folders.every((folder, index) => inner.folders[index] === folder);
}

/** `[id]`, `[[id]]`, `[id=matcher]` and `[...rest]`; a `(group)` is no part of the address. */
export function screenAt(folders: readonly string[], page: CodeSymbol, shown: readonly CodeSymbol[]): Fact {
  const path = folders
    .filter((folder) => !/^\(.*\)$/.test(folder))
    .join("/")
    .replaceAll(
      /\[(\[?)(\.{3})?([\w-]+)(?:=\w+)?\]\]?/g,
      (_, optional: string, rest: string | undefined, name: string) =>
        rest ? `{*${name}}` : `{${name}${optional ? "?" : ""}}`,
    );
  return { kind: "screen", path: `/${path}`, shows: shown.map((symbol) => ({ symbol })), holder: page, at: page };
}

import type { Repo } from "../../../schemas/estate.ts";
import { ImportKind } from "../../../schemas/imports.ts";
import { matchFiles } from "./match-files.ts";

/** The names that these tools give their output unless told otherwise. Logs have none. */
const USUAL: { readonly [Kind in ImportKind]?: RegExp } = {
  scip: /\.scip$/,
  graphify: /(^|\/)graphify-out\/graph\.json$/,
  openapi: /(^|[/._-])(openapi|swagger)([._-][^/]*)?\.(json|ya?ml)$/i,
};
const BUILD_OUTPUT = /(^|\/)(bin|obj|dist)\//;

/** Files that look like something to import, judged by their names. */
export function findImportable({
  name,
  folder,
}: Pick<Repo, "name" | "folder">): { repo: string; kind: ImportKind; path: string }[] {
  const paths = matchFiles(folder, "**/*.{scip,json,yaml,yml}").filter((path) => !BUILD_OUTPUT.test(path));
  return ImportKind.options.flatMap((kind) =>
    paths.filter((path) => USUAL[kind]?.test(path)).map((path) => ({ repo: name, kind, path })),
  );
}

import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { ImportKind } from "../../schemas/imports.ts";
import { UserError } from "../../schemas/user-error.ts";
import type { GivenImport } from "../sources/imports/find-imports.ts";
import { isInside } from "../sources/is-inside.ts";
import type { RepoLocation } from "../sources/locate-repos.ts";
import type { ImportFlags } from "./import-options.ts";

/** Reads each `[REPO=]FILE`. */
export function givenImports(flags: ImportFlags, repos: readonly RepoLocation[]): GivenImport[] {
  return ImportKind.options.flatMap((kind) => (flags[kind] ?? []).map((text) => parse(kind, text, repos)));
}

function parse(kind: ImportKind, text: string, repos: readonly RepoLocation[]): GivenImport {
  const names = repos.map(({ name }) => name);
  const fix = `Write --${kind} REPO=FILE, where REPO is one of: ${names.join(", ")}.`;
  const [, repo, file] = /^([^=\\/]+)=(.+)$/s.exec(text) ?? [];
  if (repo && file && names.includes(repo)) return { kind, repo, location: resolve(file) };
  const location = resolve(text);
  if (repo && !existsSync(location)) throw new UserError(`--${kind} names the unknown repository ${repo}.`, fix);
  const holder = repos.length === 1 ? names[0] : holderOf(location, repos);
  if (holder === undefined) throw new UserError(`${text} lies in none of the repositories.`, fix);
  return { kind, repo: holder, location };
}

/** The innermost, where repositories are nested. */
function holderOf(location: string, repos: readonly RepoLocation[]): string | undefined {
  const real = existsSync(location) ? realpathSync(location) : location;
  return repos
    .filter((repo) => repo.kind === "folder")
    .filter(({ folder }) => isInside(folder, location) || isInside(folder, real))
    .toSorted((a, b) => b.folder.length - a.folder.length)[0]?.name;
}

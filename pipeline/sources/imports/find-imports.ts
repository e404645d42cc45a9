import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, posix, relative, sep } from "node:path";
import type { Config } from "../../../schemas/config.ts";
import type { Estate, Repo } from "../../../schemas/estate.ts";
import { type ImportFailure, type ImportFile, ImportKind, type ImportName } from "../../../schemas/imports.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { compareText } from "../../text/compare-text.ts";
import { isInside } from "../is-inside.ts";
import { matchFiles } from "./match-files.ts";
import { confinedFile, openImport } from "./open-import.ts";
import { spellOnDisk } from "./spell-on-disk.ts";

/** An import named on the command line, where it may lie anywhere. */
export interface GivenImport {
  readonly kind: ImportKind;
  readonly repo: string;
  /** An absolute path. */
  readonly location: string;
}

type Place = Pick<Repo, "name" | "folder">;
type Found = { readonly file: ImportFile; readonly location: string } | { readonly failure: ImportFailure };

/** Each file once for its kind and repository, in the order in which they are joined. */
export function findImports(
  repos: readonly Place[],
  config: Config,
  given: readonly GivenImport[] = [],
): Required<Pick<Estate, "imports" | "missingImports">> {
  const found = [
    ...(config.imports ?? []).flatMap(({ repo, kind, path, project }) =>
      configured(kind, repoOf(repo, path, repos), path, project),
    ),
    ...given.flatMap((one) => repos.filter(({ name }) => name === one.repo).map((repo) => flagged(one, repo))),
  ];
  const files = new Map(
    found.flatMap((it) => ("file" in it ? [[`${it.file.kind} ${it.file.repo} ${it.location}`, it.file] as const] : [])),
  );
  const failures = new Map(found.flatMap((it) => ("failure" in it ? [[JSON.stringify(it), it.failure] as const] : [])));
  return {
    imports: [...files.values()].toSorted((a, b) => compareImports(a, b) || compareText(a.hash, b.hash)),
    missingImports: [...failures.values()].toSorted(compareImports),
  };
}

export function compareImports(a: ImportName, b: ImportName): number {
  const order = ImportKind.options.indexOf(a.kind) - ImportKind.options.indexOf(b.kind);
  return order || compareText(a.repo, b.repo) || compareText(a.name, b.name);
}

/** Only its name, where the estate has no such repository. */
function repoOf(name: string | undefined, path: string, repos: readonly Place[]): Place | string {
  if (name !== undefined) return repos.find((repo) => repo.name === name) ?? name;
  if (repos.length === 1 && repos[0]) return repos[0];
  const names = repos.map((repo) => repo.name).join(", ");
  throw new UserError(`The import ${path} names no repository.`, `Give it a "repo": one of ${names}.`);
}

function configured(kind: ImportKind, repo: Place | string, written: string, project?: string): Found[] {
  const glob = posix.normalize(written.replaceAll("\\", "/"));
  if (typeof repo === "string") return [failed({ kind, repo, name: glob }, "No repository has that name.")];
  const root = realpathSync(repo.folder);
  const paths = existsSync(spellOnDisk(root, join(root, glob))) ? [glob] : matchFiles(root, glob);
  if (paths.length === 0) return [failed({ kind, repo: repo.name, name: glob }, "No such file.")];
  return paths.map((path) => {
    const named = { kind, repo: repo.name, name: path.normalize("NFC") };
    const location = confinedFile(join(root, path), root);
    if (location === undefined) return failed(named, "It is not a plain file inside the repository.");
    return { file: Object.assign(openImport(named, location, root), { project }), location };
  });
}

function flagged({ kind, location: path }: GivenImport, repo: Place): Found {
  const root = realpathSync(repo.folder);
  const exists = existsSync(path);
  const location = exists ? realpathSync(path) : path;
  const isOwn = isInside(root, location);
  const name = isOwn ? relative(root, location).replaceAll(sep, "/") : basename(path);
  const named = { kind, repo: repo.name, name: name.normalize("NFC") || "." };
  if (!exists) return failed(named, "No such file.");
  if (!statSync(location).isFile()) return failed(named, "It is not a plain file.");
  return { file: openImport(named, location, isOwn ? root : dirname(location)), location };
}

function failed(name: ImportName, cause: string): Found {
  return { failure: { ...name, cause } };
}

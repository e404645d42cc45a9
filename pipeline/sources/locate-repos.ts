import { realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { CONFIG_FILE, type RepoConfig } from "../../schemas/config.ts";
import { UserError } from "../../schemas/user-error.ts";
import { compareText } from "../text/compare-text.ts";
import { isGitUrl, nameOfUrl, withoutCredentials } from "./git-url.ts";

export type RepoLocation =
  | { readonly kind: "folder"; readonly name: string; readonly folder: string }
  /** A plan of shards pins the `commit` that `ref` held. */
  | {
      readonly kind: "url";
      readonly name: string;
      readonly url: string;
      readonly ref: string;
      readonly commit?: string;
    };

/** Neither an option nor a refspec that writes. */
export const REF = /^[\p{L}\p{N}_][^\s\p{Cc}:~^?*[\\]*$/u;

/** Checks and names the repositories that a user asked for. Folders are relative to `base`. Sorted by name. */
export function locateRepos(entries: readonly (string | RepoConfig)[], base: string): RepoLocation[] {
  const repos = entries.map((entry) => locate(typeof entry === "string" ? { folder: entry } : entry, base));
  repos.forEach((repo, index) => {
    if (!/^[^/\\\p{Cc}]+$/u.test(repo.name)) {
      throw new UserError(
        `${JSON.stringify(repo.name)} cannot be the name of the repository at ${placeOf(repo)}.`,
        `Give it a "name" without slashes under "repos" in ${CONFIG_FILE}.`,
      );
    }
    for (const earlier of repos.slice(0, index)) {
      if (placeOf(earlier) === placeOf(repo)) throw new UserError(`${placeOf(repo)} is given twice.`, "Give it once.");
      if (earlier.name !== repo.name) continue;
      throw new UserError(
        `Two repositories are named "${repo.name}": ${placeOf(earlier)} and ${placeOf(repo)}.`,
        `Give one of them another "name" under "repos" in ${CONFIG_FILE}; \`throughline init DIR...\` writes that file.`,
      );
    }
  });
  return repos.toSorted((a, b) => compareText(a.name, b.name));
}

function locate({ name, folder = ".", url, ref = "HEAD" }: RepoConfig, base: string): RepoLocation {
  if (url === undefined) {
    const path = existingFolder(folder, base);
    return { kind: "folder", name: name ?? basename(path).normalize("NFC"), folder: realpathSync(path) };
  }
  if (!isGitUrl(url)) {
    throw new UserError(
      `${JSON.stringify(withoutCredentials(url))} is not a git URL.`,
      'Use https://, ssh://, git://, file:// or user@host:path. For a local folder, use "folder".',
    );
  }
  if (!REF.test(ref)) throw new UserError(`${JSON.stringify(ref)} is not a git ref.`, "Name a branch, tag or commit.");
  return { kind: "url", name: name ?? nameOfUrl(url), url, ref };
}

function existingFolder(folder: string, base: string): string {
  if (folder.includes("://") || /^[\w.-]+@[\w.-]+:/.test(folder)) {
    throw new UserError(
      `${withoutCredentials(folder)} is a URL, where a folder is expected.`,
      `Clone it first, or list it as { "url": "..." } under "repos" in ${CONFIG_FILE}.`,
    );
  }
  const path = resolve(base, folder);
  let isFolder: boolean;
  try {
    isFolder = statSync(path).isDirectory();
  } catch {
    throw new UserError(`The folder ${path} does not exist.`, "Check the path, or clone the repository there first.");
  }
  if (!isFolder) throw new UserError(`${path} is a file, not a folder.`, "Give the folder of its repository.");
  return path;
}

function placeOf(repo: RepoLocation): string {
  return repo.kind === "folder" ? repo.folder : `${withoutCredentials(repo.url)} (${repo.ref})`;
}

import { relative, sep } from "node:path";
import type { Repo } from "../../schemas/estate.ts";
import { compareText } from "../text/compare-text.ts";
import { type FileTree, textIn } from "./file-tree.ts";
import { nameOfUrl, remoteIdentity } from "./git-url.ts";
import { isInside } from "./is-inside.ts";

interface Candidate {
  readonly name: string;
  readonly folder: string;
  readonly tree: FileTree;
  readonly remotes: readonly string[];
}

/** The places in a repository that stand for another one of the estate: its submodules, and repositories inside it. */
export function findSubmodules(repo: Candidate, all: readonly Candidate[]): Repo["submodules"] {
  const siblings = all.filter((other) => other.name !== repo.name);
  const found = new Map<string, string>();
  for (const { path, url } of declaredSubmodules(repo.tree)) {
    const sibling = siblingFor(url, siblings);
    if (sibling) found.set(path, sibling.name);
  }
  for (const { name, folder } of siblings) {
    if (isInside(repo.folder, folder))
      found.set(relative(repo.folder, folder).split(sep).join("/").normalize("NFC"), name);
  }
  return [...found].toSorted(([a], [b]) => compareText(a, b)).map(([path, name]) => ({ path, repo: name }));
}

function siblingFor(url: string, siblings: readonly Candidate[]): Candidate | undefined {
  const identity = remoteIdentity(url).toLowerCase();
  const name = nameOfUrl(url).toLowerCase();
  return (
    siblings.find(({ remotes }) => remotes.some((remote) => remoteIdentity(remote).toLowerCase() === identity)) ??
    siblings.find((sibling) => sibling.name.toLowerCase() === name) ??
    siblings.find(({ remotes }) => remotes.some((remote) => nameOfUrl(remote).toLowerCase() === name))
  );
}

/** Read without git, because an exported tree keeps its `.gitmodules`. */
function declaredSubmodules(tree: FileTree): { path: string; url: string }[] {
  return (textIn(tree(), ".gitmodules") ?? "").split(/^[ \t]*\[/m).flatMap((section) => {
    const path = settingOf(section, "path")?.replace(/\/$/, "");
    const url = settingOf(section, "url");
    return path && url ? [{ path, url }] : [];
  });
}

function settingOf(section: string, key: string): string | undefined {
  const value = new RegExp(String.raw`^[ \t]*${key}[ \t]*=(.*)$`, "im").exec(section)?.[1];
  return value?.trim().replace(/^"(.*)"$/, "$1");
}

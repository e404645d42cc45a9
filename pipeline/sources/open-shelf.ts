import type { Problem, RepoPath } from "../../schemas/corpus.ts";
import { compileGlob, globsInside } from "../docs/corpus/compile-glob.ts";
import type { Shelf } from "../docs/corpus/find-sources.ts";
import { joinPath } from "../docs/corpus/join-path.ts";
import { baseName } from "../text/base-name.ts";
import { compareText } from "../text/compare-text.ts";
import { folderOf } from "../text/folder-of.ts";
import { decodeText } from "./decode-text.ts";
import type { FileTree, TreeEntry } from "./file-tree.ts";

export interface TreeShelf extends Shelf {
  readonly entryAt: (place: RepoPath) => TreeEntry | undefined;
  /** Lazily, and only through folders that the glob can reach. */
  readonly matching: (folder: RepoPath, glob: string) => Iterator<string>;
  /** Of the files that were asked for and could not be read. */
  readonly problems: readonly Problem[];
}

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_TOTAL_BYTES = 128 * MAX_FILE_BYTES;
const NEVER_ENTERED = new Set([".git", "node_modules"]);
/** A glob in the configuration must not draw a file of secrets into a snapshot. */
const PROSE = /\.(md|mdx|markdown)$/i;

/** Each folder is listed, and each file read, at most once. No link is followed. */
export function openShelf(repos: readonly { readonly name: string; readonly tree: FileTree }[]): TreeShelf {
  const problems: Problem[] = [];
  const listings = new Map<string, ReadonlyMap<string, TreeEntry>>();
  const texts = new Map<string, string | undefined>();
  let bytes = 0;

  const unread = (place: RepoPath, message: string): undefined => {
    problems.push({ repo: place.repo, path: place.path, line: null, severity: "warning", code: "not_read", message });
  };

  const entryAt = ({ repo, path }: RepoPath): TreeEntry | undefined => {
    if (path !== "") return list({ repo, path: folderOf(path) }).get(baseName(path));
    const entries = repos.find(({ name }) => name === repo)?.tree;
    return entries && { name: "", kind: "folder", entries };
  };

  const list = (folder: RepoPath): ReadonlyMap<string, TreeEntry> => {
    const key = `${folder.repo}/${folder.path}`;
    const known = listings.get(key);
    if (known) return known;
    const entry = entryAt(folder);
    const listing = new Map<string, TreeEntry>();
    try {
      for (const it of entry?.kind === "folder" ? entry.entries() : []) listing.set(it.name.normalize("NFC"), it);
    } catch {
      unread(folder, "The folder could not be read.");
    }
    listings.set(key, listing);
    return listing;
  };

  function* walk(folder: RepoPath, globs: readonly string[]): Generator<string> {
    const tests = globs.map(compileGlob);
    for (const [name, entry] of list(folder)) {
      const path = folder.path === "" ? name : `${folder.path}/${name}`;
      if (entry.kind !== "folder") {
        if (tests.some((matches) => matches(name))) yield path;
        else if (entry.kind === "other" && globs.some((glob) => leadsThrough(name, glob))) read({ ...folder, path });
      } else if (!NEVER_ENTERED.has(name)) {
        const rests = new Set(globs.flatMap((glob) => globsInside(name, glob)));
        if (rests.size > 0) yield* walk({ repo: folder.repo, path }, [...rests]);
      }
    }
  }

  const load = (file: RepoPath): string | undefined => {
    const entry = entryAt(file);
    if (entry?.kind === "other") return unread(file, "It is a link or a device, and is not followed.");
    if (entry?.kind !== "file") return undefined;
    try {
      const size = entry.size();
      if (size > MAX_FILE_BYTES) return unread(file, "The file is larger than 1 MB, and is not read.");
      bytes += size;
      if (bytes > MAX_TOTAL_BYTES) return unread(file, "The documents pass 128 MB in all, so this one is not read.");
      return decodeText(entry.read()) ?? unread(file, "The file is not text.");
    } catch {
      return unread(file, "The file could not be read.");
    }
  };

  const read = (file: RepoPath): string | undefined => {
    const key = `${file.repo}/${file.path}`;
    if (!texts.has(key)) texts.set(key, load(file));
    return texts.get(key);
  };

  return {
    problems,
    entryAt,
    matching: (folder, glob) => walk(folder, [joinPath(glob)]),
    find: (folder, glob) => [...walk(folder, [joinPath(glob)])].filter((it) => PROSE.test(it)).toSorted(compareText),
    read,
  };
}

/** Whether a link of that name would hide documents, so that it deserves a warning. */
function leadsThrough(name: string, glob: string): boolean {
  return glob.startsWith(`${name}/`) || (glob.startsWith("**/") && !name.includes("."));
}

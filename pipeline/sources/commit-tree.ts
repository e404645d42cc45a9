import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileKind } from "./file-kind.ts";
import { diskEntry, type FileTree, fileTree, type TreeEntry } from "./file-tree.ts";
import { type Blob, lacksFiles, readBlobs } from "./read-blobs.ts";
import { resolveCommit } from "./resolve-commit.ts";
import { runGit } from "./run-git.ts";
import { sha256 } from "./sha256.ts";

/** No larger file is ever read as source. */
const MAX_BYTES = 32 * 1024 * 1024;
const MAX_POINTER_BYTES = 1024;
const LFS_POINTER = /^version https:\/\/git-lfs\S+\noid sha256:(\w+)\n/;
const REGULAR_FILE = /^100/;
/** Which of these belong to the corpus is known only once the tree can be read. */
const DOCUMENT = /\.(md|mdx|markdown)$|(^|\/)\.island-slices\.json$/i;
const SETTINGS = /(^|\/)(\.gitignore|\.gitmodules|CODEOWNERS)$/;
const SUBMODULE = "160000";

/** The bytes of an object, where the caller has them already. */
export type HeldBlob = (path: string, id: string) => Buffer | undefined;

/**
 * A folder as it would be with `commit` checked out, read from git's objects. What a checkout would not change comes
 * from the disk, or it would look like a change: other checkouts inside it, files that only this user's git
 * ignores, and the gaps of a sparse checkout.
 */
export async function commitTree(
  folder: string,
  commit: string,
  held?: HeldBlob,
): Promise<{ tree: FileTree; tracked: string[] }> {
  const listing = await runGit(folder, ["ls-tree", "-r", "-z", commit]);
  if (!listing.ok) throw lacksFiles(folder);
  const { sparse, foreign } = await besideHistory(folder);
  const items = listing.output
    .split("\0")
    .filter(Boolean)
    .map((line) => {
      const tab = line.indexOf("\t");
      const [mode = "", , id = ""] = line.slice(0, tab).split(" ");
      return { mode, id, path: line.slice(tab + 1) };
    })
    .filter(({ path }) => !sparse.has(path));
  const wanted = items.filter(({ mode, path }) => REGULAR_FILE.test(mode) && mayBeRead(path));
  const blobs = new Map<string, Blob>();
  for (const { id, path } of wanted) {
    const bytes = held?.(path, id);
    if (bytes) blobs.set(id, { size: bytes.length, bytes });
  }
  const lacking = wanted.map(({ id }) => id).filter((id) => !blobs.has(id));
  for (const [id, blob] of await readBlobs(folder, lacking, MAX_BYTES)) blobs.set(id, blob);

  const folders = new Map<string, TreeEntry[]>([["", []]]);
  const place = (path: string, entryNamed: (name: string) => TreeEntry): void => {
    const slash = path.lastIndexOf("/");
    const parent = path.slice(0, Math.max(0, slash));
    if (!folders.has(parent)) {
      const entries: TreeEntry[] = [];
      folders.set(parent, entries);
      place(parent, (name) => ({ name, kind: "folder", entries: () => entries, location: join(folder, parent) }));
    }
    folders.get(parent)?.push(entryNamed(path.slice(slash + 1)));
  };

  for (const { mode, id, path } of items) {
    const location = join(folder, path);
    if (mode === SUBMODULE) {
      const entries = await submoduleTree(location, id);
      place(path, (name) => ({ name, kind: "folder", entries }));
    } else {
      place(path, (name) =>
        REGULAR_FILE.test(mode) ? fileOf(name, blobs.get(id), location) : { name, kind: "other" },
      );
    }
  }
  const tracked = items.map(({ path }) => path);
  const committed = new Set(tracked);
  for (const path of foreign) {
    const location = join(folder, path);
    const stats = lstatSync(location, { throwIfNoEntry: false });
    if (stats && !folders.has(path) && !committed.has(path)) place(path, (name) => diskEntry(name, location, stats));
  }
  return { tree: () => folders.get("") ?? [], tracked };
}

/** What a sparse checkout leaves out, and what lies on disk though no commit would take it. */
async function besideHistory(folder: string): Promise<{ sparse: Set<string>; foreign: string[] }> {
  const list = async (...flags: string[]): Promise<string[]> => {
    const result = await runGit(folder, ["ls-files", "-z", ...flags]);
    return result.ok ? result.output.split("\0").filter(Boolean) : [];
  };
  const [tagged, untracked, addable] = await Promise.all([
    list("-t"),
    list("--others", "--exclude-per-directory=.gitignore"),
    list("--others", "--exclude-standard"),
  ]);
  const skipped = tagged.filter((line) => line.startsWith("S ")).map((line) => line.slice(2));
  // Git lists another checkout as its folder alone.
  const added = new Set(addable.filter((path) => !path.endsWith("/")));
  return {
    sparse: new Set(skipped.filter((path) => !existsSync(join(folder, path)))),
    foreign: untracked.filter((path) => !added.has(path)).map((path) => path.replace(/\/$/, "")),
  };
}

function mayBeRead(path: string): boolean {
  const kind = fileKind(path)?.kind;
  if (/(^|\/)node_modules\//.test(path)) return false;
  return kind === "source" || kind === "config" || SETTINGS.test(path) || DOCUMENT.test(path);
}

/** One that is not checked out is empty, as on disk. One that lacks the commit stays as it is. */
async function submoduleTree(location: string, commit: string): Promise<FileTree> {
  if (!existsSync(join(location, ".git"))) return () => [];
  return (await resolveCommit(location, commit)) ? (await commitTree(location, commit)).tree : fileTree(location);
}

function fileOf(name: string, blob: Blob | undefined, location: string): TreeEntry {
  const { size, bytes } = (blob && largeFile(blob, location)) ?? blob ?? { size: 0 };
  const read = (): Buffer => {
    if (bytes) return bytes;
    throw new Error("The file was not loaded.");
  };
  return { name, kind: "file", size: () => size, read };
}

/** Git LFS commits a pointer. The file on disk stands in, if it is the one pointed to. */
function largeFile({ size, bytes }: Blob, location: string): Blob | undefined {
  const hash = size < MAX_POINTER_BYTES ? LFS_POINTER.exec(bytes?.toString("latin1") ?? "")?.[1] : undefined;
  const stats = hash === undefined ? undefined : lstatSync(location, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  if (stats.size > MAX_BYTES) return { size: stats.size };
  const content = readFileSync(location);
  return sha256(content) === hash ? { size: stats.size, bytes: content } : undefined;
}

import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { decodeText } from "./decode-text.ts";

const MAX_LIST_MEGABYTES = 5;

/** A folder on disk or in a commit, so that one set of rules finds the files of both. */
export type FileTree = () => readonly TreeEntry[];

export type TreeEntry = { readonly name: string } & (
  | { readonly kind: "file"; readonly size: () => number; readonly read: () => Buffer }
  | { readonly kind: "folder"; readonly entries: FileTree; readonly location?: string }
  /** A link, a socket or the like, which is never followed. */
  | { readonly kind: "other" }
);

export function fileTree(folder: string): FileTree {
  return () =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => diskEntry(entry.name, join(folder, entry.name), entry));
}

export function diskEntry(name: string, location: string, type: Dirent | Stats): TreeEntry {
  if (type.isDirectory()) return { name, kind: "folder", entries: fileTree(location), location };
  if (!type.isFile()) return { name, kind: "other" };
  return { name, kind: "file", size: () => statSync(location).size, read: () => readFileSync(location) };
}

/** A list of paths, such as `.gitignore`, with its accents composed as those of our paths are. */
export function textIn(entries: readonly TreeEntry[], name: string): string | undefined {
  const entry = entries.find((it) => it.name === name);
  if (entry?.kind !== "file") return undefined;
  if (entry.size() > MAX_LIST_MEGABYTES * 2 ** 20) {
    throw new UserError(`${name} is larger than ${MAX_LIST_MEGABYTES} MB.`, "Shorten it.");
  }
  return decodeText(entry.read())?.normalize("NFC");
}

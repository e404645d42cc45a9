import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "./decode-text.ts";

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

export function textIn(entries: readonly TreeEntry[], name: string): string | undefined {
  const entry = entries.find((it) => it.name === name);
  return entry?.kind === "file" ? decodeText(entry.read()) : undefined;
}

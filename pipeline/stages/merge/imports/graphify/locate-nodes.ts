import type { BoundEstate, BoundFile } from "../../../../../schemas/bound.ts";
import type { Estate, SourceFile } from "../../../../../schemas/estate.ts";
import type { GraphifyNode } from "../../../../../schemas/graphify-facts.ts";
import type { ImportFile } from "../../../../../schemas/imports.ts";
import type { Language } from "../../../../../schemas/vocabulary.ts";
import { groupBy, memoize } from "../../../../graph/multimap.ts";
import { fileKind } from "../../../../sources/file-kind.ts";
import { roleByPath, roleByText } from "../../../../sources/file-role.ts";

import { type Outline, outlineSource } from "./outline-source.ts";
import { placePaths } from "./place-paths.ts";

/** A file that the graph has nodes in. */
export interface Home {
  readonly source: SourceFile;
  /** Undefined where the repository lacks the file. */
  readonly outline: Outline | undefined;
  /** Set where the file has its symbols already, from our own readers or an earlier import. */
  readonly bound: BoundFile | undefined;
}

export interface Locator {
  /** A string says why it has no home. */
  ofNode(node: GraphifyNode): Home | string;
  /** For a path that a link gives, written as this node's is. */
  ofPath(path: string, beside: GraphifyNode): Home | string;
  /** The files in the graph's languages that nothing has read. One that the graph lacks may still hold callers. */
  unread(): Home[];
}

export const NO_FILE = "has no source file, as a library's name";

export function locateNodes(
  { estate, bound }: { estate: Estate; bound: BoundEstate },
  file: ImportFile,
  nodes: readonly GraphifyNode[],
): Locator {
  const { repo, name } = file;
  const sources = new Map(estate.files.filter((it) => it.repo === repo).map((it) => [it.path, it]));
  const skipped = new Map(estate.skipped.filter((it) => it.repo === repo).map((it) => [it.path, it.reason]));
  const boundFiles = new Map(bound.files.map((it) => [it.file, it]));
  const repos = new Set(nodes.map((node) => node.repo).filter(Boolean));
  const isForeign = (node: GraphifyNode): boolean => repos.has(repo) && node.repo !== "" && node.repo !== repo;
  const inRepo = (path: string, node: GraphifyNode): string =>
    repos.size > 1 && !repos.has(repo) && node.repo && !/^([a-z]:)?[\\/]/i.test(path) ? `${node.repo}/${path}` : path;
  const written = nodes
    .filter((it) => it.type === "code" && it.path && !isForeign(it))
    .map((it) => inRepo(it.path, it));
  const place = memoize(placePaths(written, [...sources.keys(), ...skipped.keys()]));
  const byLanguage = groupBy(new Set(written.flatMap((path) => place(path) ?? [])), languageOf);
  const isCheckedOut = memoize((language: Language) => {
    const paths = byLanguage.get(language) ?? [];
    return paths.filter((path) => sources.has(path)).length * 2 > paths.length;
  });

  const homeAt = memoize((path: string): Home | string => {
    const [source, kind] = [sources.get(path), fileKind(path)?.kind];
    if (kind === "config" || source?.role === "config") return "is in a configuration file";
    const reason = skipped.get(path) ?? (source ? undefined : roleByPath(path));
    if (!source && reason && reason !== "unsupported language") return `is in a file that is left out (${reason})`;
    if (!source && kind === "source" && isCheckedOut(languageOf(path))) return "is in a file that is gone";
    if (!source) return { source: absentFile(repo, path), outline: undefined, bound: undefined };
    const own = boundFiles.get(source.key);
    if (!own && kind === "source" && source.text !== "") return "is in a file that declares nothing of its own";
    return { source, outline: source.text === "" ? undefined : outlineSource(source), bound: own };
  });

  function ofPath(path: string, beside: GraphifyNode): Home | string {
    const placed = place(inRepo(path, beside));
    return placed === undefined ? "lies outside the repository" : homeAt(placed);
  }

  return {
    ofPath,
    unread() {
      // A later graph of the repository may have nodes in them.
      if (estate.imports.findLast((it) => it.kind === file.kind && it.repo === repo) !== file) return [];
      return [...sources.values()]
        .filter(({ key, language }) => language && byLanguage.has(language) && !boundFiles.has(key))
        .map(({ path }) => homeAt(path))
        .filter((home) => typeof home !== "string");
    },
    ofNode(node) {
      if (node.type !== "code") return `is not code (${node.type})`;
      if (isForeign(node)) return "belongs to another repository";
      // A graph without any path is still a graph: the import stands in as its one file.
      if (written.length === 0) return homeAt(name);
      return node.path === "" ? NO_FILE : ofPath(node.path, node);
    },
  };
}

function languageOf(path: string): Language {
  const kind = fileKind(path);
  return kind && kind.kind !== "config" ? kind.language : "other";
}

/** Without a hash, so that its empty text is not stored and taken for its source. */
function absentFile(repo: string, path: string): SourceFile {
  const language = languageOf(path);
  const role = roleByText(path, language, "");
  return { key: `${repo}/${path}`, repo, path, language, role, text: "", hash: "" };
}

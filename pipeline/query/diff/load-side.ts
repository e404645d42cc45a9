import { cell } from "../../graph/cell.ts";
import type { Columns, Snapshot } from "../../snapshot/snapshot.ts";
import { loadGraph, type LoadedGraph } from "../load-graph.ts";

/** One of the two snapshots. */
export interface Side extends LoadedGraph {
  readonly snapshot: Snapshot;
  readonly content: Columns<"symbols", "hash" | "signature" | "visibility" | "root">;
  readonly files: Columns<"files", "repo" | "path" | "hash" | "role" | "language" | "lines" | "imported_from">;
  /** `repo/path` */
  readonly fileKey: (file: number) => string;
  /** What it contains at any depth. A screen's children are screens of their own. */
  readonly members: (symbol: number) => number[];
}

export async function loadSide(snapshot: Snapshot): Promise<Side> {
  const [graph, content, files] = await Promise.all([
    loadGraph(snapshot),
    snapshot.columns("symbols", ["hash", "signature", "visibility", "root"]),
    snapshot.columns("files", ["repo", "path", "hash", "role", "language", "lines", "imported_from"]),
  ]);
  const members = (symbol: number): number[] =>
    graph.symbols.kind[symbol] === "screen"
      ? []
      : Array.from(graph.children(symbol)).flatMap((child) => [child].concat(members(child)));
  const fileKey = (file: number): string => `${cell(files.repo, file)}/${cell(files.path, file)}`;
  return { ...graph, snapshot, content, files, fileKey, members };
}

import type { EdgeRow, Graph } from "../../../../schemas/tables.ts";

import { cell } from "../../../graph/cell.ts";
import { hasKnownRoots } from "../../../graph/has-known-roots.ts";

export function isJudged({ files, symbols }: Pick<Graph, "files" | "symbols">, symbol: number): boolean {
  return hasKnownRoots(cell(files, cell(symbols, symbol).file));
}

/** Graphify's word alone keeps nothing alive that we read ourselves. It does raise a doubt. */
export function isHearsay(graph: Pick<Graph, "files" | "symbols">, { rule, target }: EdgeRow): boolean {
  return rule !== "binder" && rule.startsWith("graphify") && isJudged(graph, target);
}

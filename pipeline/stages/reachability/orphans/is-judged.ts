import type { EdgeRow, Graph } from "../../../../schemas/tables.ts";
import { isNativeLanguage } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";

/** Whether the entry points of a symbol's file are known to us. Those of code that only an import describes are not. */
export function isJudged({ files, symbols }: Pick<Graph, "files" | "symbols">, symbol: number): boolean {
  const { language, imported_from, lines } = cell(files, cell(symbols, symbol).file);
  return imported_from === null || (imported_from === "scip" && isNativeLanguage(language) && lines > 0);
}

/** Graphify's word alone keeps nothing alive that we read ourselves. It does raise a doubt. */
export function isHearsay(graph: Pick<Graph, "files" | "symbols">, { rule, target }: EdgeRow): boolean {
  return rule.startsWith("graphify") && isJudged(graph, target);
}

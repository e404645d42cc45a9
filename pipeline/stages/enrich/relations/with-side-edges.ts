import type { Graph, Tables } from "../../../../schemas/tables.ts";
import { compareText } from "../../../text/compare-text.ts";
import type { SymbolTable } from "../code/code-symbol.ts";
import { coveredBy } from "./covered-by.ts";
import { nameMatches } from "./name-matches.ts";

export type EnrichedGraph = Graph & Pick<Tables, "side_edges">;

/** They are drawn from the frozen graph, so that they cannot change it. */
export function withSideEdges(graph: Graph, table: SymbolTable): EnrichedGraph {
  const rows = [...nameMatches(graph, table), ...coveredBy(graph, table)].toSorted(
    (a, b) => a.source - b.source || a.target - b.target || compareText(a.relation, b.relation),
  );
  return { ...graph, side_edges: rows };
}

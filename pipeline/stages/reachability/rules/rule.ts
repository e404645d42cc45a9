import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { Config } from "../../../../schemas/config.ts";
import type { EdgeRow, FindingRow, Graph } from "../../../../schemas/tables.ts";
import { adjacency } from "../../../graph/adjacency.ts";
import { cell } from "../../../graph/cell.ts";
import { unitsOf } from "../../../graph/units-of.ts";

export type Place = Pick<FindingRow, "file" | "line">;

/** Without a place, it stands at its symbol. */
export type Finding = Omit<FindingRow, "file" | "line" | "status" | "reason"> & { readonly at?: Place | undefined };

export interface RuleContext extends Graph {
  readonly bound: Pick<BoundEstate, "files" | "apis">;
  readonly config: Config;
  readonly live: Uint8Array;
  readonly units: Int32Array;
  readonly outgoing: (symbol: number) => EdgeRow[];
  readonly incoming: (symbol: number) => EdgeRow[];
  /** The first place where an edge stands. */
  readonly placeOf: (edge: EdgeRow) => Graph["evidence"][number] | undefined;
  /** Written by the team for production: neither test, generated, vendored nor only described. */
  readonly isOwn: (symbol: number) => boolean;
}

export type Rule = (context: RuleContext) => Finding[];

export function ruleContext(graph: Graph, given: Pick<RuleContext, "bound" | "config" | "live">): RuleContext {
  const { symbols, files, edges, evidence } = graph;
  const edgesBy = (end: "source" | "target"): ((symbol: number) => EdgeRow[]) => {
    const rowsOf = adjacency(
      edges.map((edge) => edge[end]),
      symbols.length,
    );
    return (symbol) => Array.from(rowsOf(symbol), (edge) => cell(edges, edge));
  };
  const evidenceOf = adjacency(
    evidence.map(({ edge }) => edge),
    edges.length,
  );
  return {
    ...graph,
    ...given,
    units: unitsOf(symbols),
    outgoing: edgesBy("source"),
    incoming: edgesBy("target"),
    placeOf: ({ edge }) => evidence[evidenceOf(edge)[0] ?? -1],
    isOwn(symbol) {
      const { is_test, file } = cell(symbols, symbol);
      const { role, path, language } = cell(files, file);
      return !is_test && role === "source" && language !== "openapi" && !/\.d\.[cm]?ts$/.test(path);
    },
  };
}

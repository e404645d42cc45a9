import type { BoundEstate } from "../../../../schemas/bound.ts";
import type { Config } from "../../../../schemas/config.ts";
import type { EdgeRow, FindingRow, Graph } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { type EdgesAt, edgesBy } from "../../../graph/edges-by.ts";
import { firstWhere } from "../../../graph/first-where.ts";
import { unitsOf } from "../../../graph/units-of.ts";

export type Place = Pick<FindingRow, "file" | "line">;

/** Without a place, it stands at its symbol. */
export type Finding = Omit<FindingRow, "file" | "line" | "status" | "reason"> & { readonly at?: Place | undefined };

export interface RuleContext extends Graph {
  readonly bound: Pick<BoundEstate, "files" | "apis">;
  readonly config: Config;
  readonly live: Uint8Array;
  readonly units: Int32Array;
  readonly outgoing: EdgesAt;
  readonly incoming: EdgesAt;
  /** The first place where an edge stands. */
  readonly placeOf: (edge: EdgeRow) => Graph["evidence"][number] | undefined;
  /** Written by the team for production: neither test, generated, vendored nor only described. */
  readonly isOwn: (symbol: number) => boolean;
}

export type Rule = (context: RuleContext) => Finding[];

export function ruleContext(graph: Graph, given: Pick<RuleContext, "bound" | "config" | "live">): RuleContext {
  const { symbols, files, edges, evidence } = graph;
  const ownFiles = files.map(
    ({ role, path, language }) => role === "source" && language !== "openapi" && !/\.d\.[cm]?ts$/.test(path),
  );
  return {
    ...graph,
    ...given,
    units: unitsOf(symbols),
    outgoing: edgesBy("source", edges, symbols.length),
    incoming: edgesBy("target", edges, symbols.length),
    placeOf({ edge }) {
      const first = evidence[firstWhere(evidence.length, (row) => evidence[row]!.edge >= edge)];
      return first?.edge === edge ? first : undefined;
    },
    isOwn(symbol) {
      const { is_test, file } = cell(symbols, symbol);
      return !is_test && cell(ownFiles, file);
    },
  };
}

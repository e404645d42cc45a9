import type { BoundEstate } from "../../../schemas/bound.ts";
import type { FindingRow, Graph } from "../../../schemas/tables.ts";
import { cell } from "../../graph/cell.ts";
import { findOrphans } from "./orphans/find-orphans.ts";

export function reachability(graph: Graph, bound?: BoundEstate): FindingRow[] {
  return findOrphans(graph, bound).findings.map((finding) => {
    const { file, line } = cell(graph.symbols, finding.symbol);
    return { ...finding, severity: "warning", file, line, status: "open", reason: null };
  });
}

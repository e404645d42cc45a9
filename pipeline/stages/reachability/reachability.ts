import type { BoundEstate } from "../../../schemas/bound.ts";
import type { FindingRow, Graph } from "../../../schemas/tables.ts";
import { findOrphans } from "./orphans/find-orphans.ts";

export function reachability(graph: Graph, bound?: Pick<BoundEstate, "files">): FindingRow[] {
  return findOrphans(graph, bound).findings;
}

import type { EditKind, RefactorInput } from "../../../schemas/answers/sweep.ts";
import { isTypeKind } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import type { LoadedGraph } from "../load-graph.ts";

/**
 * The declarations that change together, each with its part. A name or signature is shared with contracts and so with
 * their other implementations; a deletion takes only what overrides or implements the member.
 */
export function findFamily(
  { symbols, edges, up, down }: LoadedGraph,
  subject: readonly number[],
  change: RefactorInput["change"],
): Map<number, EditKind> {
  const family = new Map(subject.map((symbol): [number, EditKind] => [symbol, "declaration"]));
  for (const member of family.keys()) {
    if (isTypeKind(cell(symbols.kind, member))) continue;
    for (const direction of change === "delete" ? [up] : [down, up]) {
      for (const edge of direction.edgesAt(member)) {
        const [relation, other] = [edges.relation[edge], cell(direction.far, edge)];
        if ((relation !== "overrides" && relation !== "implements") || family.has(other)) continue;
        family.set(other, direction === down ? "contract" : relation === "overrides" ? "override" : "implementation");
      }
    }
  }
  return family;
}

import type { Relation } from "../../../schemas/vocabulary.ts";
import { isTypeKind } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import { bySpot, type EstateText, type Spot } from "./load-text.ts";

export interface Use extends Spot {
  readonly source: number;
  readonly relation: Relation;
  /** The binder saw the target's name, or an alias of it, here. */
  readonly isName: boolean;
  readonly isDoubtful: boolean;
}

/** Where the graph says that symbols are used, as subclasses inherit them too. Overriding a member is no use of it. */
export function findUses({ graph, evidence, evidenceOf }: EstateText, targets: Iterable<number>): Use[] {
  const { symbols, edges, up } = graph;
  const uses: Use[] = [];
  for (const target of [...targets].flatMap((symbol) => [symbol, ...graph.heirs(symbol)])) {
    for (const edge of up.edgesAt(target)) {
      const [relation, source] = [cell(edges.relation, edge), cell(edges.source, edge)];
      const isMember = !isTypeKind(cell(symbols.kind, target));
      if (isMember && (relation === "overrides" || relation === "implements")) continue;
      for (const row of evidenceOf(edge)) {
        uses.push({
          file: cell(evidence.file, row),
          line: cell(evidence.line, row),
          column: cell(evidence.col, row),
          source,
          relation,
          isName: cell(evidence.is_use, row),
          isDoubtful: evidence.confidence[row] === "possible",
        });
      }
    }
  }
  return uses.toSorted((a, b) => bySpot(a, b) || Number(b.isName) - Number(a.isName));
}

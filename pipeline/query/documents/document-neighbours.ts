import { Node } from "../../../schemas/answers/answer.ts";
import type { NeighboursAnswer, NeighboursInput } from "../../../schemas/answers/impact.ts";
import { Confidence, DocumentRelation } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { NodeAnchor } from "../anchor/resolve-node.ts";
import { loadSymbols } from "../load-symbols.ts";
import { linksToCode } from "./links-to-code.ts";
import { loadDocumentLinks } from "./load-document-links.ts";
import { isAsked } from "../is-asked.ts";
import { loadDocuments } from "./load-documents.ts";

/** Down from a document, its code; up from code, its documents, where those were asked for. Neither leads further. */
export async function documentNeighbours(
  snapshot: Snapshot,
  anchor: NodeAnchor,
  input: NeighboursInput,
): Promise<NeighboursAnswer["nodes"]> {
  const direction = anchor.document === undefined ? "up" : "down";
  const asked = DocumentRelation.options.filter((it) => input.relation?.includes(it) ?? direction === "down");
  if (asked.length === 0 || !isAsked(input, direction)) return [];
  const [symbols, documents, links] = await Promise.all([
    loadSymbols(snapshot),
    loadDocuments(snapshot),
    loadDocumentLinks(snapshot),
  ]);
  const found = anchor.document === undefined ? await linksToCode(snapshot, anchor) : links.ofDocument(anchor.document);
  const weakest = Confidence.options.indexOf(input.confidence);
  return found
    .filter(({ relation, confidence }) => asked.includes(relation) && Confidence.options.indexOf(confidence) <= weakest)
    .map(({ document, symbol, relation, confidence, line }) => {
      const [source, target] = [Node.parse(cell(documents, document)), symbols.node(symbol)];
      const [node, from] = direction === "up" ? [source, target] : [target, source];
      const at = { repo: source.repo, path: source.path, line };
      const reason = [{ from: from.id, fromName: from.name, relation, confidence, at }];
      return { ...node, hop: 1, confidence, reason, direction, relations: [relation] };
    });
}

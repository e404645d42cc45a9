import type { FindSimilarAnswer } from "../../schemas/answers/similar.ts";
import { columns } from "./columns.ts";
import { aside, headline, section, where } from "./phrases.ts";

export function similarText({ anchor, text, by, model, notes, nodes, total }: FindSimilarAnswer): string[] {
  const rows = columns(nodes.map((node) => [node.score.toFixed(2), node.kind, node.name, where(node)]));
  const lines = nodes.flatMap(({ shared }, at) => [
    rows[at]!,
    ...(anchor && shared.length > 0 ? [`      shares: ${shared.join(" | ")}`] : []),
  ]);
  return [
    anchor ? headline(anchor) : `Phrase: ${text}`,
    ...notes,
    ...(total > 0
      ? section(`Most similar by ${by}${aside(model ?? "")}:`, lines)
      : ["", anchor ? `Nothing is similar by ${by}.` : "No code is about these words."]),
  ];
}

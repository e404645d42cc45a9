import { Mark, ReferenceSetAnswer, ReferenceSetInput } from "../../schemas/answers/sweep.ts";
import { cell } from "../graph/cell.ts";
import { resolveAnchor } from "./anchor/resolve-anchor.ts";
import { couldReach, findGaps } from "./find-gaps.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";
import { judgeTruth } from "./sweep/judge-truth.ts";
import { loadText } from "./sweep/load-text.ts";
import { occurrencesOf, subjectOf } from "./sweep/mark-sightings.ts";
import { tally } from "./tally.ts";

export const referenceSet: Query<ReferenceSetInput, ReferenceSetAnswer> = {
  name: "reference_set",
  description:
    "List every occurrence of a symbol's name, marked as bound here, bound elsewhere, comment, string or unresolved. " +
    "Use it in the place of grep, when no mention may be missed.",
  example: { anchor: "OrderService.Find" },
  input: ReferenceSetInput,
  output: ReferenceSetAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const anchor = await resolveAnchor(snapshot, input.anchor, input.repo);
    const estate = await loadText(snapshot);
    const { symbols } = estate.graph;
    const subject = subjectOf(estate.graph, anchor.named);
    const { truth, marked: all } = await judgeTruth(snapshot, estate, subject, await occurrencesOf(estate, subject));
    const found = all
      .filter(({ mark }) => input.mark?.includes(mark) ?? true)
      .toSorted((a, b) => Mark.options.indexOf(a.mark) - Mark.options.indexOf(b.mark));
    return {
      ...shown.header(found.length),
      anchors: subject.map(symbols.node),
      truth,
      name: cell(symbols.short_name, cell(subject, 0)),
      marks: tally(all.map(({ mark }) => mark)),
      occurrences: shown.of(found).map((it) => ({
        ...estate.lineAt(it),
        mark: it.mark,
        declaration: it.isDeclaration,
        target: it.target === undefined ? null : symbols.node(it.target),
        reason: it.mark === "unresolved" ? (it.gap ?? (it.isInScript ? "in_script" : "not_recorded")) : null,
      })),
      unswept: estate.unswept,
      ...(await findGaps(snapshot, shown, couldReach(symbols, subject))),
    };
  },
};

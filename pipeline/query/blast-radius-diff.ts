import { DiffAnswer, DiffInput } from "../../schemas/answers/sweep.ts";
import { resolveAnchor } from "./anchor/resolve-anchor.ts";
import { couldReach, findGaps } from "./find-gaps.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";
import { compareCallers, share } from "./sweep/compare-callers.ts";
import { judgeTruth } from "./sweep/judge-truth.ts";
import { loadText, type Spot } from "./sweep/load-text.ts";
import { occurrencesOf, subjectOf } from "./sweep/mark-sightings.ts";

export const blastRadiusDiff: Query<DiffInput, DiffAnswer> = {
  name: "blast_radius_diff",
  description:
    "Compare the graph's callers of a symbol with a sweep of the text for its name. " +
    "Use it to learn whether the graph missed any, before you trust a short list.",
  example: { anchor: "OrderService.Find" },
  input: DiffInput,
  output: DiffAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const anchor = await resolveAnchor(snapshot, input.anchor, input.repo);
    const estate = await loadText(snapshot);
    const { symbols } = estate.graph;
    const subject = subjectOf(estate.graph, anchor.named);
    const { truth, marked } = await judgeTruth(snapshot, estate, subject, await occurrencesOf(estate, subject));
    const { inBoth, graphOnly, lexicalOnly, suspects, recall } = compareCallers(estate, subject, marked);
    const caller = (spot: Spot): DiffAnswer["in_both"][number] => ({
      ...symbols.node(estate.holderOf(spot)),
      at: estate.lineAt(spot),
    });
    const lengths = [inBoth.length, graphOnly.length, lexicalOnly.length];
    return {
      ...shown.header(inBoth.length + graphOnly.length + lexicalOnly.length, Math.max(...lengths)),
      anchors: subject.map(symbols.node),
      truth,
      recall,
      rawRecall: share(inBoth.length, inBoth.length + lexicalOnly.length),
      in_both: shown.of(inBoth).map(caller),
      graph_only: shown.of(graphOnly).map(caller),
      lexical_only: shown.of(lexicalOnly).map((it) => ({ ...caller(it), mark: it.mark, suspect: it.isSuspect })),
      totals: { in_both: inBoth.length, graph_only: graphOnly.length, lexical_only: lexicalOnly.length, suspects },
      unswept: estate.unswept,
      ...(await findGaps(snapshot, shown, couldReach(symbols, subject))),
    };
  },
};

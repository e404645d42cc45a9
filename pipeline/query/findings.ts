import { FindingsAnswer, FindingsInput } from "../../schemas/answers/findings.ts";
import { Confidence } from "../../schemas/vocabulary.ts";
import { compareText } from "../text/compare-text.ts";
import { couldReach, findGaps } from "./find-gaps.ts";
import { loadSymbols } from "./load-symbols.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";
import { tally } from "./tally.ts";

export const findings: Query<FindingsInput, FindingsAnswer> = {
  name: "findings",
  description:
    "List what the build found wrong, such as code that no entry point reaches. " +
    "Use it to look for code to delete; the most certain findings come first.",
  example: { rule: "orphan" },
  input: FindingsInput,
  output: FindingsAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const [symbols, rows] = await Promise.all([loadSymbols(snapshot), snapshot.rows("findings")]);
    const inRepo = new Set(symbols.where(input.repo, () => true));
    const all = rows.filter(({ symbol }) => inRepo.has(symbol));
    const found = all
      .filter(({ rule }) => input.rule === undefined || rule === input.rule)
      .toSorted(
        (a, b) =>
          compareText(a.rule, b.rule) ||
          Confidence.options.indexOf(a.confidence) - Confidence.options.indexOf(b.confidence) ||
          symbols.byPlace(a.symbol, b.symbol),
      );
    const flagged = found.map(({ symbol }) => symbol);
    return {
      ...shown.header(found.length),
      findings: shown
        .of(found)
        .map(({ symbol, file, ...finding }) => ({
          ...finding,
          ...symbols.node(symbol),
          ...symbols.place(file, finding.line),
        })),
      rules: tally(all.map(({ rule }) => rule)),
      ...(await findGaps(snapshot, shown, couldReach(symbols, flagged))),
    };
  },
};

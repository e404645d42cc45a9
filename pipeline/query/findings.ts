import { FindingsAnswer, FindingsInput } from "../../schemas/answers/findings.ts";
import { FindingRule, type FindingStatus, Severity } from "../../schemas/finding.ts";
import type { FindingRow } from "../../schemas/tables.ts";
import { Confidence } from "../../schemas/vocabulary.ts";
import { couldReach, findGaps } from "./find-gaps.ts";
import { loadSymbols, reposNamed } from "./load-symbols.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";
import { tally } from "./tally.ts";

/** The rules that say that nothing uses a symbol, which a gap could disprove. */
const UNUSED: ReadonlySet<FindingRule> = new Set([
  "orphan",
  "unused_procedure",
  "unused_table",
  "route_without_client",
]);

export const findings: Query<FindingsInput, FindingsAnswer> = {
  name: "findings",
  description:
    "List what the build found wrong: broken calls, forbidden dependencies, cycles, skipped layers and unused code. " +
    "Use it to see what to fix or delete; the gravest and most certain findings come first.",
  example: { rule: "orphan" },
  input: FindingsInput,
  output: FindingsAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const repos = reposNamed(snapshot, input.repo);
    const [symbols, rows] = await Promise.all([loadSymbols(snapshot), snapshot.rows("findings")]);
    const asked = rows.filter(
      ({ rule, severity, status, file, line }) =>
        repos.includes(symbols.place(file, line).repo) &&
        rule === (input.rule ?? rule) &&
        severity === (input.severity ?? severity) &&
        status === (input.status ?? status),
    );
    const isHidden = ({ severity, status }: FindingRow): boolean =>
      !input.all &&
      (status === "open" ? severity === "info" && !input.rule && !input.severity : input.status === undefined);
    const hidden = (status: FindingStatus): number =>
      asked.filter((row) => row.status === status && isHidden(row)).length;
    const found = asked.filter((row) => !isHidden(row)).toSorted(byGravity);
    const unused = found.filter(({ rule }) => UNUSED.has(rule)).map(({ symbol }) => symbol);
    return {
      ...shown.header(found.length),
      findings: shown.of(found).map(({ symbol, file, ...finding }) => ({
        ...finding,
        ...symbols.node(symbol),
        ...symbols.place(file, finding.line),
      })),
      rules: tally(found.map(({ rule }) => rule)),
      hidden: { info: hidden("open"), accepted: hidden("accepted"), dismissed: hidden("dismissed") },
      ...(await findGaps(snapshot, shown, couldReach(symbols, unused))),
    };
  },
};

function byGravity(a: FindingRow, b: FindingRow): number {
  return (
    Severity.options.indexOf(a.severity) - Severity.options.indexOf(b.severity) ||
    FindingRule.options.indexOf(a.rule) - FindingRule.options.indexOf(b.rule) ||
    Confidence.options.indexOf(a.confidence) - Confidence.options.indexOf(b.confidence) ||
    a.file - b.file ||
    a.line - b.line
  );
}

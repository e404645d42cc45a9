import type { Answer } from "../../schemas/answers/answer.ts";
import type { Answers, QueryName } from "../query/registry.ts";
import { coverageText } from "./coverage-text.ts";
import { describeText } from "./describe-text.ts";
import { blastRadiusText, neighboursText } from "./impact-text.ts";
import { findingsText } from "./findings-text.ts";
import { routesText, searchText, sqlText } from "./list-text.ts";
import { overviewText } from "./overview-text.ts";
import { pathsText } from "./paths-text.ts";
import { counted, more, phrase, section, where } from "./phrases.ts";
import { printable } from "./printable.ts";
import { refactorText } from "./refactor-text.ts";
import { staleText } from "./stale-text.ts";
import { auditText, diffText, referencesText } from "./sweep-text.ts";
import { traceText } from "./trace-text.ts";
import { whyLiveText } from "./why-live-text.ts";

const BODIES: { readonly [Name in QueryName]: (answer: Answers[Name]) => string[] } = {
  overview: overviewText,
  search: searchText,
  describe: describeText,
  trace: traceText,
  cross_stack_path: pathsText,
  node_neighbours: neighboursText,
  blast_radius: blastRadiusText,
  reference_set: referencesText,
  blast_radius_diff: diffText,
  caller_recall_audit: auditText,
  refactor_plan: refactorText,
  routes: routesText,
  coverage: coverageText,
  findings: findingsText,
  why_live: whyLiveText,
  sql: sqlText,
};

/** An answer as plain text that is safe to print. */
export function answerText<Name extends QueryName>(name: Name, answer: Answers[Name]): string {
  return [...BODIES[name](answer), ...footer(answer)].map(printable).join("\n").replace(/^\n/, "");
}

function footer({ snapshot, missing, staleRepos, total, cursor, gaps, totalGaps }: Answer): string[] {
  // A fix that several gaps in a row share stands once, after the last.
  const gapLines = gaps.flatMap((gap, index) => [
    `${gap.kind} ${gap.name}: ${phrase(gap.reason)}  ${where(gap)}`,
    ...(gap.fix === null || gap.fix === gaps[index + 1]?.fix
      ? []
      : [`  fix${gap.fix === gaps[index - 1]?.fix ? " for each" : ""}: ${gap.fix}`]),
  ]);
  const cut = `Cut short: ${counted(total, "result")} in all. Go on with --cursor ${cursor}, or use --limit 0.`;
  return [
    ...section(`${counted(totalGaps, "gap")} could change this answer:`, [
      ...gapLines,
      ...more(totalGaps, gaps.length),
    ]),
    ...section("This snapshot is degraded, so the answer may be incomplete:", missing),
    ...section("This snapshot is stale, so the answer may be out of date:", staleRepos.map(staleText)),
    "",
    ...(cursor === null ? [] : [cut]),
    `Snapshot ${snapshot.slice(0, 12)}`,
  ];
}

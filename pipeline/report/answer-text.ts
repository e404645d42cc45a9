import type { Answer } from "../../schemas/answers/answer.ts";
import type { Answers, QueryName } from "../query/registry.ts";
import { cohortCountText, consistencyText, familiesText } from "./cohorts-text.ts";
import { coverageText } from "./coverage-text.ts";
import { describeText } from "./describe-text.ts";
import { blastRadiusText, neighboursText } from "./impact-text.ts";
import { importsText } from "./imports-text.ts";
import { findingsText } from "./findings-text.ts";
import { learningTrendText } from "./learning-trend-text.ts";
import { learningNeedsText } from "./learning-needs-text.ts";
import { routesText, searchText, sqlText } from "./list-text.ts";
import { logSourceText } from "./log-source-text.ts";
import { overviewText } from "./overview-text.ts";
import { pathsText } from "./paths-text.ts";
import { asField, asFlag, counted, counts, more, phrase, section, where, type Spell } from "./phrases.ts";
import { printable } from "./printable.ts";
import { priorDecisionsText } from "./prior-decisions-text.ts";
import { refactorText } from "./refactor-text.ts";
import { similarText } from "./similar-text.ts";
import { rewordingText } from "./rewording-text.ts";
import { staleText } from "./stale-text.ts";
import { auditText, diffText, referencesText } from "./sweep-text.ts";
import { traceText } from "./trace-text.ts";
import { learningActionsText, teamMetricsText } from "./usage-text.ts";
import { whyLiveText } from "./why-live-text.ts";

const BODIES: { readonly [Name in QueryName]: (answer: Answers[Name], spell: Spell) => string[] } = {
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
  cohort_count: cohortCountText,
  cluster_cohort: (answer) => [...familiesText(answer), ...rewordingText(answer)],
  cohort_consistency: consistencyText,
  routes: routesText,
  coverage: coverageText,
  imports: importsText,
  findings: findingsText,
  prior_decisions: priorDecisionsText,
  find_similar: similarText,
  why_live: whyLiveText,
  log_source: logSourceText,
  learning_needs: (answer, spell) => [...learningNeedsText(answer, spell), ...rewordingText(answer)],
  learning_trend: learningTrendText,
  sql: sqlText,
  team_metrics: teamMetricsText,
  learning_actions: learningActionsText,
};

/** A summary for the answers that are a bare list on the command line. */
const LEADS: { readonly [Name in QueryName]?: (answer: Answers[Name]) => string } = {
  search: ({ total, kinds }) => {
    const byKind = counts(Object.fromEntries(kinds.map(({ kind, count }) => [kind, count])));
    return `${counted(total, "match", "matches")}, best first. Of any kind: ${byKind}.`;
  },
  routes: ({ total }) => counted(total, "route"),
  sql: ({ total }) => counted(total, "row"),
};

/** An answer as plain text that is safe to print. */
export function answerText<Name extends QueryName>(name: Name, answer: Answers[Name]): string {
  const { snapshot, total, cursor } = answer;
  const cut = `Cut short: ${counted(total, "result")} in all. Go on with --cursor ${cursor}, or use --limit 0.`;
  const lines = [
    ...BODIES[name](answer, asFlag),
    ...cautions(answer),
    "",
    ...(cursor === null ? [] : [cut]),
    `Snapshot ${snapshot.slice(0, 12)}`,
  ];
  return lines.map(printable).join("\n").replace(/^\n/, "");
}

/** For a tool, which adds its own cursors and the snapshot. Not yet safe to print. */
export function toolLines<Name extends QueryName>(name: Name, answer: Answers[Name]): string[] {
  const lead = answer.total > 0 ? LEADS[name]?.(answer) : undefined;
  return [...(lead ? [lead] : []), ...BODIES[name](answer, asField), ...cautions(answer)];
}

function cautions({ missing, staleRepos, gaps, totalGaps }: Answer): string[] {
  // A fix that several gaps in a row share stands once, after the last.
  const gapLines = gaps.flatMap((gap, index) => [
    `${gap.kind} ${gap.name}: ${phrase(gap.reason)}  ${where(gap)}`,
    ...(gap.fix === null || gap.fix === gaps[index + 1]?.fix
      ? []
      : [`  fix${gap.fix === gaps[index - 1]?.fix ? " for each" : ""}: ${gap.fix}`]),
  ]);
  return [
    ...section(`${counted(totalGaps, "gap")} could change this answer:`, [
      ...gapLines,
      ...more(totalGaps, gaps.length),
    ]),
    ...section("This snapshot is degraded, so the answer may be incomplete:", missing),
    ...section("This snapshot is stale, so the answer may be out of date:", staleRepos.map(staleText)),
  ];
}

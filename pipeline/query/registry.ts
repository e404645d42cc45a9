import type { z } from "zod";
import { blastRadius } from "./blast-radius.ts";
import { blastRadiusDiff } from "./blast-radius-diff.ts";
import { callerRecallAudit } from "./caller-recall-audit.ts";
import { checkInput } from "./check-input.ts";
import { cohortConsistency } from "./cohorts/cohort-consistency.ts";
import { cohortCount } from "./cohorts/cohort-count.ts";
import { coverage } from "./coverage.ts";
import { crossStackPath } from "./cross-stack-path.ts";
import { describe } from "./describe.ts";
import { findings } from "./findings.ts";
import { imports } from "./imports.ts";
import { learningTrend } from "./learning-trend.ts";
import { logSource } from "./log-source.ts";
import { nodeNeighbours } from "./node-neighbours.ts";
import { overview } from "./overview.ts";
import { priorDecisions } from "./prior-decisions.ts";
import type { Host, Need, Query } from "./query.ts";
import { refactorPlan } from "./refactor-plan.ts";
import { referenceSet } from "./reference-set.ts";
import { rewordedFamilies, rewordedNeeds } from "./reworded.ts";
import { routes } from "./routes.ts";
import { search } from "./search.ts";
import { findSimilar } from "./similar/find-similar.ts";
import { sql } from "./sql.ts";
import { trace } from "./trace.ts";
import { learningActions } from "./usage/learning-actions.ts";
import { teamMetrics } from "./usage/team-metrics.ts";
import { whyLive } from "./why-live.ts";

const LISTED = {
  overview,
  search,
  describe,
  trace,
  cross_stack_path: crossStackPath,
  node_neighbours: nodeNeighbours,
  blast_radius: blastRadius,
  reference_set: referenceSet,
  blast_radius_diff: blastRadiusDiff,
  caller_recall_audit: callerRecallAudit,
  refactor_plan: refactorPlan,
  routes,
  coverage,
  imports,
  findings,
  prior_decisions: priorDecisions,
  find_similar: findSimilar,
  why_live: whyLive,
  log_source: logSource,
  sql,
  cohort_count: cohortCount,
  cluster_cohort: rewordedFamilies,
  cohort_consistency: cohortConsistency,
  learning_needs: rewordedNeeds,
  learning_trend: learningTrend,
  team_metrics: teamMetrics,
  learning_actions: learningActions,
};

export type QueryName = keyof typeof LISTED;
type Inputs = { [Name in QueryName]: z.infer<(typeof LISTED)[Name]["input"]> };
export type Answers = { [Name in QueryName]: z.infer<(typeof LISTED)[Name]["output"]> };

export const QUERIES: { readonly [Name in QueryName]: Query<Inputs[Name], Answers[Name]> } = LISTED;

function isQueryName(name: string): name is QueryName {
  return Object.hasOwn(QUERIES, name);
}

/** The queries that a host with these means can run. */
export function queryNames(has: readonly Need[]): QueryName[] {
  return Object.keys(QUERIES)
    .filter(isQueryName)
    .filter((name) => QUERIES[name].needs.every((need) => has.includes(need)));
}

/** Checks the input, fills in its defaults, and answers. */
export async function runQuery<Name extends QueryName>(name: Name, input: unknown, host: Host): Promise<Answers[Name]> {
  const query = QUERIES[name];
  return query.run(checkInput(query, input, name.replaceAll("_", "-")), host);
}

import type { Tier } from "../../../schemas/policy.ts";
import type { DocsName } from "../../query/docs/docs-registry.ts";
import type { QueryName } from "../../query/registry.ts";

/** Spelled out, because a hook asks before each of an agent's calls, and loading the registry would slow it. */
const QUERY_TIERS: Readonly<Record<QueryName | DocsName, "readonly">> = {
  overview: "readonly",
  search: "readonly",
  describe: "readonly",
  trace: "readonly",
  cross_stack_path: "readonly",
  node_neighbours: "readonly",
  blast_radius: "readonly",
  reference_set: "readonly",
  blast_radius_diff: "readonly",
  caller_recall_audit: "readonly",
  refactor_plan: "readonly",
  cohort_count: "readonly",
  cluster_cohort: "readonly",
  cohort_consistency: "readonly",
  routes: "readonly",
  coverage: "readonly",
  imports: "readonly",
  findings: "readonly",
  prior_decisions: "readonly",
  find_similar: "readonly",
  why_live: "readonly",
  log_source: "readonly",
  learning_needs: "readonly",
  learning_trend: "readonly",
  sql: "readonly",
  team_metrics: "readonly",
  learning_actions: "readonly",
  docs_resolve_path: "readonly",
  docs_list: "readonly",
  docs_get_section: "readonly",
  docs_get: "readonly",
  docs_search_live: "readonly",
  docs_search_archive: "readonly",
  docs_resolve_term: "readonly",
  docs_compose_context: "readonly",
};

/** Every tool that a server can have, for asking about one where no server runs. */
export const OWN_TIERS: ReadonlyMap<string, Tier> = new Map<string, Tier>([
  ...Object.entries(QUERY_TIERS),
  ["diff", "readonly"],
  ["feedback", "write"],
  ["record_outcome", "write"],
  ["bench_record", "write"],
]);

import { cursorAt } from "../../query/page.ts";
import type { Answers, QueryName } from "../../query/registry.ts";

interface Pages<Answer> {
  /** The lists that the limit holds for. */
  readonly lists: readonly (keyof Answer & string)[];
  /** Other lists whose items belong to a result, as they are once results have been left off. */
  readonly attached?: (kept: Answer, whole: Answer) => Partial<Answer>;
}

/** All that the fitting has to be told about a query. */
const PAGES: { readonly [Name in QueryName]: Pages<Answers[Name]> } = {
  overview: {
    lists: ["repos"],
    attached: ({ repos, links }) => ({ links: links.filter(({ from }) => repos.some(({ name }) => name === from)) }),
  },
  search: { lists: ["nodes"] },
  describe: { lists: ["members", "incoming", "outgoing"] },
  trace: {
    lists: ["nodes"],
    attached: (kept, { nodes, edges }) => {
      const later = new Set(nodes.slice(kept.nodes.length).map(({ id }) => id));
      const here = new Set(kept.nodes.map(({ id }) => id));
      const isHere = (ends: string[]): boolean => ends.some((id) => here.has(id)) && !ends.some((id) => later.has(id));
      return { edges: edges.filter(({ source, target }) => isHere([source, target])) };
    },
  },
  cross_stack_path: { lists: ["paths"] },
  node_neighbours: { lists: ["nodes"] },
  blast_radius: { lists: ["nodes"] },
  reference_set: { lists: ["occurrences"] },
  blast_radius_diff: { lists: ["in_both", "graph_only", "lexical_only"] },
  caller_recall_audit: { lists: ["worst"] },
  refactor_plan: { lists: ["edits", "checks"] },
  cohort_count: { lists: ["groups"] },
  cluster_cohort: { lists: ["families"] },
  cohort_consistency: { lists: ["outliers"] },
  routes: { lists: ["routes"] },
  coverage: { lists: ["misses"] },
  imports: { lists: ["imports"] },
  findings: { lists: ["findings"] },
  prior_decisions: { lists: ["documents", "commits"] },
  find_similar: { lists: ["nodes"] },
  log_source: { lists: ["matches"] },
  why_live: { lists: ["symbols"] },
  learning_needs: { lists: ["needs"] },
  learning_trend: { lists: ["changes"] },
  sql: { lists: ["rows"] },
  team_metrics: { lists: ["teams", "developers"] },
  learning_actions: { lists: ["actions"] },
};

export interface Shortening<Answer> {
  readonly paged: readonly string[];
  readonly length: number;
  readonly first: (count: number) => Answer;
}

/** Gives the page that a smaller limit would have, without running the query again. */
export function shortenPage<Name extends QueryName>(
  name: Name,
  answer: Answers[Name],
  start: number,
): Shortening<Answers[Name]> {
  const { lists, attached } = PAGES[name];
  const listOf = (key: (typeof lists)[number]): unknown[] => {
    const value = answer[key];
    return Array.isArray(value) ? value : [];
  };
  const length = Math.max(...lists.map((key) => listOf(key).length));
  return {
    paged: [...lists, ...Object.keys(attached?.(answer, answer) ?? {})],
    length,
    first(count) {
      if (count >= length) return answer;
      const kept = {
        ...answer,
        ...Object.fromEntries(lists.map((key) => [key, listOf(key).slice(0, count)])),
        cursor: cursorAt(answer.snapshot, start + count),
      };
      return { ...kept, ...attached?.(kept, answer) };
    },
  };
}

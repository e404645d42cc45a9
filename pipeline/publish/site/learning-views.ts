import { Signal, TOP_NEEDS } from "../../../schemas/answers/learning.ts";
import type { LearningView } from "../../../schemas/site-learning.ts";
import { countNames } from "../../query/count-names.ts";
import { learningTrend } from "../../query/learning-trend.ts";
import { learningNeeds } from "../../query/learning/learning-needs.ts";
import type { Host } from "../../query/query.ts";
import { compareText } from "../../text/compare-text.ts";
import { readSamples, rubricMeans, type ViewScope } from "./rubric-means.ts";

/** Of teams, and of repositories: each view ranks the gaps again. */
const MOST_VIEWS = 30;

/** A query may name anyone, and not only those whom git knows. */
const UNQUOTED = {
  title: "A query that keeps missing",
  summary: "Each of these calls found nothing, or little.",
  evidence: [],
  nextStep: "Run `throughline learning-actions` to read the queries, and approve a synonym where it suggests one.",
};

const NO_TREND = "No trend could be read for this; `throughline learning-trend` says why.";

export async function learningViews(host: Host, showPeople: boolean): Promise<LearningView[]> {
  const samples = await readSamples(host.snapshot);
  const repos = host.snapshot.manifest.repos.map(({ name }) => name);
  const teams = samples.flatMap(({ team }) => team ?? []);
  const whole = { team: null, repo: null, signal: null };
  const scopes: Pick<LearningView, keyof typeof whole>[] = [
    whole,
    ...Signal.options.map((signal) => ({ ...whole, signal })),
    ...commonest(teams).map((team) => ({ ...whole, team })),
    ...commonest([...repos, ...samples.flatMap(({ repo }) => repo ?? [])]).map((repo) => ({ ...whole, repo })),
  ];
  const views: LearningView[] = [];
  for (const scope of scopes) {
    const asked = {
      by: showPeople ? undefined : ("team" as const),
      team: scope.team ?? undefined,
      repo: scope.repo ?? undefined,
      signal: scope.signal ?? undefined,
    };
    const answer = await learningNeeds.run({ ...asked, all: false, varied: true, limit: TOP_NEEDS }, host);
    views.push({
      ...answer,
      ...scope,
      ...(await trendIn(host, scope).catch(() => ({ series: [], resolved: [], noTrend: NO_TREND }))),
      needs: answer.needs.map((need) =>
        need.signal === "missed_queries" && !showPeople ? { ...need, ...UNQUOTED } : need,
      ),
      means: rubricMeans(samples, scope),
    });
  }
  return views;
}

function commonest(names: readonly string[]): string[] {
  return countNames(names)
    .slice(0, MOST_VIEWS)
    .map(({ name }) => name)
    .toSorted(compareText);
}

async function trendIn(
  host: Host,
  { team, repo }: ViewScope,
): Promise<Pick<LearningView, "series" | "resolved" | "noTrend">> {
  const { series, changes, reason } = await learningTrend.run(
    { by: "team", team: team ?? undefined, repo: repo ?? undefined, status: "resolved", limit: 0 },
    host,
  );
  const resolved = changes.map((gap) => ({ ...gap, subject: gap.signal === "missed_queries" ? null : gap.subject }));
  return { series, resolved, noTrend: reason };
}

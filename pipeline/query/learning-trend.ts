import {
  type LearningSnapshot,
  LearningTrendAnswer,
  LearningTrendInput,
  type RecordedGap,
} from "../../schemas/learning-trend.ts";
import { UserError } from "../../schemas/user-error.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { compareText } from "../text/compare-text.ts";
import { hasRows } from "./has-rows.ts";
import { findTeam } from "./learning/find-team.ts";
import { page } from "./page.ts";
import type { Query } from "./query.ts";
import { type Measured, measuredOf, trendOf } from "./trend/compare-gaps.ts";

type Change = Omit<LearningTrendAnswer["changes"][number], "scores">;
type Point = LearningTrendAnswer["series"][number];
type Filter = (gap: RecordedGap) => boolean;

export const learningTrend: Query<LearningTrendInput, LearningTrendAnswer> = {
  name: "learning_trend",
  description:
    "Follow every learning gap from week to week: new, worsened, improved or resolved. " +
    "Use it to see whether the team is getting stronger where learning_needs pointed.",
  example: { status: "resolved" },
  input: LearningTrendInput,
  output: LearningTrendAnswer,
  needs: [],
  async run(input, host) {
    const { team, developer, repo, status, date } = input;
    const by = input.by ?? (developer === undefined ? "team" : "developer");
    if ((by === "team" ? developer : team) !== undefined) {
      throw new UserError(
        "The trend is kept by team and by developer apart.",
        "Give either `team` or `developer`, and leave out `by`.",
      );
    }
    const shown = page(host.snapshot, input);
    const recorded = (await host.learningTrend?.(by)) ?? [];
    const owners = [...new Set(recorded.flatMap(({ gaps }) => gaps.flatMap((gap) => gap.owner ?? [])))];
    const owner =
      team === undefined ? await findDeveloper(developer, owners, host.snapshot) : (findTeam(team, owners) ?? team);
    requireKnown(by, owner, owners);
    requireKnown(
      "repository",
      repo,
      recorded.flatMap(({ repos }) => repos.map(({ name }) => name)),
    );
    const fits: Filter = (gap) => (owner ?? gap.owner) === gap.owner && (repo ?? gap.repo) === gap.repo;
    const measured = recorded.map(measuredOf);
    const steps = measured.map((after, index) => {
      const before = measured[index - 1];
      return before && changesBetween(before, after, fits);
    });
    const at = recorded.findLastIndex((it) => date === undefined || it.date <= date);
    const changes = (steps[at] ?? []).filter((change) => (status ?? change.status) === change.status);
    const signals = [...new Set(recorded.flatMap(({ gaps }) => gaps.map(({ signal }) => signal)))].toSorted(
      compareText,
    );
    return {
      ...shown.header(changes.length),
      gaps: [],
      totalGaps: 0,
      by,
      series: recorded.map((it, index) => ({ ...pointOf(it, signals, fits, repo), changes: tally(steps[index]) })),
      date: recorded[at]?.date ?? null,
      changes: shown
        .of(changes)
        .map((change) => ({ ...change, scores: measured.map(({ read }) => read(change).score) })),
      reason: steps[at]
        ? null
        : `There is ${at < 0 ? "no" : "only one"} learning snapshot${date === undefined ? "" : ` up to ${date}`}. ` +
          "A full build records one a week, and `throughline learning backfill` computes past weeks.",
    };
  },
};

async function findDeveloper(
  given: string | undefined,
  owners: readonly string[],
  snapshot: Snapshot,
): Promise<string | undefined> {
  if (given === undefined) return undefined;
  const wanted = given.toLowerCase();
  const owner = owners.find((name) => name.toLowerCase() === wanted);
  if (owner !== undefined || !hasRows(snapshot, "people")) return owner ?? given;
  return (await snapshot.rows("people")).find(({ alias }) => alias === wanted)?.name ?? given;
}

function requireKnown(what: string, given: string | undefined, names: readonly string[]): void {
  if (given === undefined || names.length === 0 || names.includes(given)) return;
  const known = [...new Set(names)].toSorted(compareText).slice(0, 20);
  throw new UserError(`The learning trend has no ${what} "${given}".`, `Give one such as: ${known.join(", ")}.`);
}

function changesBetween(before: Measured, after: Measured, fits: Filter): Change[] {
  const gaps = new Map([...before.gaps, ...after.gaps].filter(fits).map((gap) => [gap.key, gap]));
  const size = ({ status, score, previous }: Change): number =>
    status === null ? -1 : Math.abs((score ?? 0) - (previous ?? 0));
  return [...gaps.values()]
    .map((gap) => ({ ...gap, score: after.read(gap).score, ...trendOf(gap, before, after) }))
    .toSorted((a, b) => size(b) - size(a) || (b.score ?? 0) - (a.score ?? 0) || compareText(a.key, b.key));
}

function pointOf(
  { date, source, gaps: all, absent: blind }: LearningSnapshot,
  signals: readonly string[],
  fits: Filter,
  repo: string | undefined,
): Omit<Point, "changes"> {
  const gaps = all.filter(fits);
  const absent = blind.filter((it) => it.repo === null || (repo ?? it.repo) === it.repo);
  const sum = (signal: string | null): number | null =>
    absent.some((it) => (it.signal ?? signal) === signal && (it.repo === null || it.repo === repo))
      ? null
      : Math.round(
          100 * gaps.reduce((total, gap) => total + ((signal ?? gap.signal) === gap.signal ? gap.score : 0), 0),
        ) / 100;
  const score = sum(null);
  return {
    date,
    source,
    absent,
    gaps: score === null ? null : gaps.length,
    score,
    signals: Object.fromEntries(signals.map((signal) => [signal, sum(signal)])),
  };
}

function tally(changes: readonly Change[] | undefined): Point["changes"] {
  if (!changes) return null;
  const counts = { new: 0, worsened: 0, improved: 0, resolved: 0, unchanged: 0, unknown: 0 };
  for (const { status } of changes) counts[status ?? "unknown"] += 1;
  return counts;
}

import type { TeamFile } from "../../../schemas/site-learning.ts";
import type { Host } from "../../query/query.ts";
import { learningActions } from "../../query/usage/learning-actions.ts";
import { teamMetrics } from "../../query/usage/team-metrics.ts";

const PERIODS = [7, 30, 90];
const KEPT_ACTIONS = 50;

export function teamPeriods(host: Host, showPeople: boolean): Promise<TeamFile["periods"]> {
  return Promise.all(
    PERIODS.map((days) => teamMetrics.run({ days, by: showPeople ? "developer" : "team", limit: 0 }, host)),
  );
}

export async function teamActions(host: Host, showPeople: boolean): Promise<TeamFile["actions"]> {
  const { actions, total } = await learningActions.run({ limit: KEPT_ACTIONS }, host);
  return {
    total,
    listed: actions.map(({ kind, weight, size, thumbsDown, lastAt, queries, nextStep }) => ({
      kind,
      weight,
      size,
      thumbsDown,
      lastOn: lastAt.slice(0, 10),
      words: showPeople ? { queries: queries.flatMap(({ text }) => text ?? []), nextStep } : null,
    })),
  };
}

import { TeamMetricsAnswer, TeamMetricsInput, type Usage } from "../../../schemas/answers/usage.ts";
import type { JournalRecord } from "../../../schemas/journal.ts";
import { groupBy } from "../../graph/multimap.ts";
import { compareText } from "../../text/compare-text.ts";
import { page } from "../page.ts";
import type { Query } from "../query.ts";
import { tally } from "../tally.ts";
import { measureUsage } from "./measure-usage.ts";
import { readWindow } from "./read-window.ts";

export const teamMetrics: Query<TeamMetricsInput, TeamMetricsAnswer> = {
  name: "team_metrics",
  description:
    "Show who uses throughline, how much recorded work was reverted, and how many tokens it saves. " +
    "It reads the usage journal, by team and by developer.",
  example: { days: 7 },
  input: TeamMetricsInput,
  output: TeamMetricsAnswer,
  needs: [],
  async run(input, host) {
    const shown = page(host.snapshot, input);
    const { records: all, since, damaged, notes } = await readWindow(host, input.days);
    const records = all.filter(isUse);
    const teams = measureEach(records, ({ team }) => ({ team }));
    const developers = input.by === "team" ? [] : measureEach(records, ({ developer, team }) => ({ developer, team }));
    const days = tally(records.flatMap(({ kind, at }) => (kind === "call" ? at.slice(0, 10) : [])));
    return {
      ...shown.header(Math.max(teams.length, developers.length)),
      days: input.days,
      since,
      overall: measureUsage(records),
      teams: shown.of(teams),
      developers: shown.of(developers),
      daily: Object.entries(days)
        .map(([day, calls]) => ({ day, calls }))
        .toSorted((a, b) => compareText(a.day, b.day)),
      damaged,
      notes,
      gaps: [],
      totalGaps: 0,
    };
  },
};

/** A call with a bad token is nobody's, and a hook asks `policy_check` whether or not anyone uses throughline. */
function isUse(record: JournalRecord): boolean {
  return record.kind !== "call" || (record.error !== "unauthorized" && record.tool !== "policy_check");
}

function measureEach<Who>(records: readonly JournalRecord[], whoOf: (record: JournalRecord) => Who): (Who & Usage)[] {
  return [...groupBy(records, (record) => JSON.stringify(whoOf(record)))]
    .toSorted(([a], [b]) => compareText(a, b))
    .map(([, own]) => ({ ...whoOf(own[0]!), ...measureUsage(own) }))
    .toSorted((a, b) => b.calls - a.calls);
}

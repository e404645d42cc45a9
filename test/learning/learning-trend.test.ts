import { expect, test } from "vitest";
import { openHost } from "../../pipeline/host/open-host.ts";
import { calendarOf, dayAt, sundaysUpTo, withSnapshot } from "../../pipeline/learning/calendar.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { answerText } from "../../pipeline/report/answer-text.ts";
import { type LearningSnapshot, LearningTrendAnswer } from "../../schemas/learning-trend.ts";
import { ordersEstate } from "../support/records.ts";

const gap = (signal, key, score, repo: string | null = "api") => ({
  key,
  signal,
  subject: key,
  owner: "Core",
  repo,
  layer: null,
  score,
});
const repos = (...names) => names.map((name) => ({ name, commit: "c" }));
const on = (date, rest = {}): LearningSnapshot => ({
  date,
  source: "build",
  snapshot: date,
  repos: repos("api", "web"),
  target: 2.7,
  journalRecords: 5,
  gaps: [],
  met: [],
  absent: [],
  ...rest,
});
const DEGRADED = { absent: [{ signal: null, repo: null, reason: "Degraded." }] };

async function trend(recorded, input = {}) {
  const { snapshot } = await openHost(await ordersEstate());
  const host = { snapshot, learningTrend: async () => recorded };
  return LearningTrendAnswer.parse(await runQuery("learning_trend", { limit: 0, ...input }, host));
}

test("each gap has its status against the snapshot before", async () => {
  const recorded = [
    on("2026-01-04", {
      gaps: [
        gap("finding", "up", 2),
        gap("finding", "down", 9),
        gap("rubric", "same", 1),
        gap("rubric", "fixed", 0.5),
        gap("rubric", "few", 1),
      ],
      met: ["slipped"],
    }),
    on("2026-01-11", {
      gaps: [
        gap("finding", "up", 5),
        gap("finding", "down", 4),
        gap("rubric", "same", 1.001),
        gap("rubric", "slipped", 0.25),
        gap("finding", "first", 2, "web"),
      ],
      met: ["fixed"],
    }),
  ];
  const answer = await trend(recorded);
  expect(answer.changes.map(({ key, status, scores }) => [key, status, ...scores])).toEqual([
    ["down", "improved", 9, 4],
    ["up", "worsened", 2, 5],
    ["first", "new", 0, 2],
    ["fixed", "resolved", 0.5, 0],
    ["slipped", "new", 0, 0.25],
    ["same", "unchanged", 1, 1.001],
    ["few", null, 1, null],
  ]);
  expect(answer.series).toMatchObject([
    { gaps: 5, score: 13.5, signals: { finding: 11, rubric: 2.5 }, changes: null },
    { score: 12.25, changes: { new: 2, worsened: 1, improved: 1, resolved: 1, unchanged: 1, unknown: 1 } },
  ]);
  expect(answerText("learning_trend", answer)).toContain("improved   9 -> 4  finding: down (Core, api)");
  expect((await trend(recorded, { repo: "api", status: "new" })).changes).toMatchObject([{ key: "slipped" }]);
  expect((await trend(recorded, { date: "2026-01-10" })).reason).toContain("only one learning snapshot");
  await expect(trend(recorded, { team: "Kore" })).rejects.toThrow('no team "Kore"');
  await expect(trend(recorded, { team: "Core", by: "developer" })).rejects.toThrow("apart");
});

test.for([
  ["Degraded.", gap("finding", "a", 3), DEGRADED],
  ["api was not in the estate", gap("rubric", "a", 3), { repos: repos("web") }],
  ["web was not in the estate", gap("finding", "a", 3), { repos: repos("api") }],
  ["web was not in the estate", gap("reverted_work", "a", 3, null), { repos: repos("api") }],
  ["api had no git history", gap("finding", "a", 3), { repos: [{ name: "api", commit: null }, ...repos("web")] }],
  [
    "No journal.",
    gap("missed_queries", "a", 3, null),
    { absent: [{ signal: "missed_queries", repo: null, reason: "No journal." }] },
  ],
  ["journal was missing", gap("reverted_work", "a", 3, null), { journalRecords: 0 }],
  ["Shallow.", gap("finding", "a", 3, null), { absent: [{ signal: null, repo: "web", reason: "Shallow." }] }],
  [
    "Shallow.",
    gap("finding", "a", 3),
    { gaps: [gap("finding", "a", 2)], absent: [{ signal: null, repo: "api", reason: "Shallow." }] },
  ],
  ["target was changed", gap("rubric", "a", 3), { target: 1, met: ["a"] }],
] as const)("nothing is resolved or improved where: %s", async ([reason, was, then]) => {
  const { changes } = await trend([on("2026-01-04", { gaps: [was] }), on("2026-01-11", then)]);
  expect(changes).toMatchObject([{ status: null, previous: 3, reason: expect.stringContaining(reason) }]);
});

test("a week keeps its last whole build, and 26 weeks are kept", () => {
  const record = (added: LearningSnapshot[], learning = {}) =>
    added
      .reduce<readonly LearningSnapshot[]>((all, one) => withSnapshot(all, one, calendarOf({ learning })), [])
      .map(({ date }) => date);
  const week = [
    on("2026-01-04"),
    on("2026-01-05"),
    on("2026-01-07"),
    on("2026-01-08", DEGRADED),
    on("2026-01-11", { source: "backfill" }),
  ];
  expect(record(week)).toEqual(["2026-01-04", "2026-01-07"]);
  expect(record(week, { everyDays: 1, keep: 2 })).toEqual(["2026-01-08", "2026-01-11"]);
  const year = sundaysUpTo("2026-12-31", 52);
  expect(record(year.map((date) => on(date)))).toEqual(year.slice(0, 26).toReversed());
  expect([year[0], ...sundaysUpTo(dayAt(Date.UTC(2026, 0, 11)), 2)]).toEqual([
    "2026-12-27",
    "2026-01-11",
    "2026-01-04",
  ]);
});

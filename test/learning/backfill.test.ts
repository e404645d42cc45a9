import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { restoreState, saveState } from "../../pipeline/ci/state-branch.ts";
import { openHost } from "../../pipeline/host/open-host.ts";
import { backfill } from "../../pipeline/learning/backfill.ts";
import { recordLearning } from "../../pipeline/learning/record-learning.ts";
import { nightly } from "../../pipeline/nightly/nightly.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { answerText } from "../../pipeline/report/answer-text.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { learningHost } from "../../pipeline/state/learning-host.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";
import { saying, standInModel } from "../support/stand-in-model.ts";
import { run } from "../support/run-build.ts";

const SILENT = { started() {}, advanced() {}, finished() {} };

/** Each call of a procedure that does not exist scores 1. */
const broken = (count) => ({
  "Jobs.sql": [0, 1, 2, 3]
    .map((at) => `CREATE PROCEDURE dbo.Job${at} AS ${at < count ? `EXEC dbo.Gone${at}` : "SELECT 1"};\nGO\n`)
    .join(""),
});

function commitOn(folder, day, files) {
  vi.stubEnv("GIT_COMMITTER_DATE", `${day}T12:00:00Z`);
  commit(folder, files);
  vi.unstubAllEnvs();
}

function requestFor(root, ...folders) {
  const outFolder = join(root, "out");
  const places = { outFolder, cacheFolder: join(outFolder, "cache"), stateFolder: join(outFolder, "state") };
  return { repos: locateRepos(folders, root), config: {}, workers: 1, graphOnly: false, keep: 2, weeks: 3, ...places };
}

const missingIn = ({ changes }) => changes.filter(({ subject }) => subject === "missing_procedure");

test("past weeks come from git, a build adds this one, and only teams leave the machine", async (context) => {
  const root = folderOf();
  const db = join(root, "db");
  commitOn(db, "2025-01-07", { ...broken(2), ".github/CODEOWNERS": "* @shop/data\n" });
  git(db, "switch", "--create", "side");
  commitOn(db, "2025-01-08", broken(4));
  git(db, "switch", "main");
  vi.stubEnv("GIT_COMMITTER_DATE", "2025-01-14T12:00:00Z");
  git(db, "merge", "--no-ff", "--message=Merge", "side");
  commitOn(db, "2025-01-21", broken(0));
  writeFiles(db, broken(3));
  const request = requestFor(root, "db");

  const stopAtSecond = { ...SILENT, started: (step) => expect(step).toBe("2025-01-19") };
  await expect(backfill(request, stopAtSecond)).rejects.toThrow("2025-01-12");
  expect((await backfill(request, SILENT)).weeks).toEqual([
    { date: "2025-01-05", outcome: "failed", notes: ["db had no commit yet, and is left out."] },
    { date: "2025-01-12", outcome: "recorded", notes: [] },
    { date: "2025-01-19", outcome: "kept", notes: [] },
  ]);
  expect(git(db, "status", "--short")).toBe("M Jobs.sql");

  await run(request, SILENT);
  const host = await openHost(request.outFolder);
  expect(missingIn(await runQuery("learning_trend", { team: "Data" }, host))).toMatchObject([
    { owner: "shop/data", status: "improved", since: "2025-01-19", scores: [2, 4, 3] },
  ]);
  expect(
    missingIn(await runQuery("learning_trend", { developer: "author a", date: "2025-01-19" }, host)),
  ).toMatchObject([{ owner: "Author A", status: "worsened" }]);

  const { env, sent } = await standInModel(context, () => saying({ content: "In other words." }));
  const withModel = { ...host, ...learningHost(request.stateFolder, false, env) };
  const plain = await runQuery("learning_needs", {}, withModel);
  expect([plain.needs.find(({ subject }) => subject === "missing_procedure"), sent]).toMatchObject([
    { owner: "Author A", trend: { status: "improved", previous: 4 } },
    [],
  ]);
  const reworded = await runQuery("learning_needs", { reword: true }, withModel);
  expect(reworded.needs).toEqual(plain.needs.map((need) => Object.assign(need, { nextStep: "In other words." })));
  expect(answerText("learning_needs", reworded)).toContain("The model stand-in reworded");
  const { families } = await runQuery("cluster_cohort", { of: "symbol", k: 1, reword: true }, withModel);
  expect(families).toMatchObject([{ summary: "In other words." }]);
  expect(JSON.stringify(sent.map(({ body }) => body))).not.toMatch(/Author A|EXEC/);

  git(root, "init", "--bare", "origin");
  git(db, "remote", "add", "origin", join(root, "origin"));
  const branch = { checkout: db, branch: "state", folder: request.stateFolder, pushFix: "" };
  await saveState(branch, undefined);
  expect(git(join(root, "origin"), "ls-tree", "-r", "--name-only", "state")).toBe(
    ".throughline-branch\nlearning/teams.json",
  );
  await restoreState({ ...branch, folder: join(root, "fresh") });
  expect(readFileSync(join(root, "fresh/learning/teams.json"), "utf8")).toMatch(/^(?!.*Author A).*"shop\/data"/s);

  const warned = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => warned.mockRestore());
  const files = { "learning/teams.json": '{"format":2}', "learning/developers.json": "{" };
  writeFiles(request.stateFolder, files);
  await recordLearning(request);
  expect(warned.mock.calls).toEqual([[expect.stringMatching(/not recorded.*has format 2/)]]);
  expect(Object.keys(files).map((file) => readFileSync(join(request.stateFolder, file), "utf8"))).toEqual(
    Object.values(files),
  );
  await expect(backfill(request, SILENT)).rejects.toThrow(/format 2|not JSON/);
}, 60_000);

test("a nightly that finds no change records its week, and a shallow clone resolves nothing", async () => {
  const root = folderOf();
  commitOn(join(root, "whole"), "2025-01-07", broken(2));
  commitOn(join(root, "whole"), "2025-01-14", broken(0));
  git(root, "clone", "--depth=1", pathToFileURL(join(root, "whole")).href, "db");
  const request = { ...requestFor(root, "db"), weeks: 1 };
  expect((await backfill(request, SILENT)).weeks[0].notes).toEqual([expect.stringContaining("db is a shallow clone")]);
  await backfill({ ...request, repos: locateRepos([{ name: "db", folder: "whole" }], root) }, SILENT);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2025-01-15"), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await nightly(request, SILENT);
  vi.setSystemTime("2025-01-22");
  expect((await nightly(request, SILENT)).built).toBe(false);
  const answer = await runQuery("learning_trend", { date: "2025-01-15" }, await openHost(request.outFolder));
  expect(answer.series.map(({ date }) => date)).toEqual(["2025-01-12", "2025-01-15", "2025-01-22"]);
  expect(missingIn(answer)).toMatchObject([{ status: null, score: null, reason: expect.stringContaining("shallow") }]);
}, 60_000);

import { cpSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openHost } from "../../pipeline/host/open-host.ts";
import { nightly } from "../../pipeline/nightly/nightly.ts";
import { withRunLock } from "../../pipeline/state/run-lock.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { answerText } from "../../pipeline/report/answer-text.ts";
import { nightlyMarkdown } from "../../pipeline/report/nightly-markdown.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { NightlyReport } from "../../schemas/answers/nightly.ts";
import { commit, folderOf, writeFiles } from "../support/folders.ts";
import { run } from "../support/run-build.ts";

const SILENT = { started() {}, advanced() {}, finished() {} };
const DAY = 24 * 60 * 60 * 1000;
const procedure = (name, body = "SELECT Id FROM dbo.Pet_Owner") => ({
  [`${name}.sql`]: `CREATE PROCEDURE dbo.${name} AS ${body};`,
});
const changesOf = ({ diff }) => diff.changes.map(({ change, name }) => `${change} ${name}`).toSorted();

/** `db` is fetched by URL, and `local` is a folder without git. */
function estate(settings = {}) {
  const root = folderOf({ "local/Vet.sql": "CREATE TABLE dbo.Vet (Id int);" });
  const db = join(root, "db");
  commit(db, { "Owner.sql": "CREATE TABLE dbo.Pet_Owner (Id int);", ...procedure("Owner_Read") });
  const out = join(root, "out");
  const request = {
    repos: locateRepos([{ url: pathToFileURL(db).href }, "local"], root),
    config: {},
    outFolder: out,
    cacheFolder: join(out, "cache"),
    stateFolder: join(out, "state"),
    keep: 7,
    graphOnly: true,
    workers: 1,
    ...settings,
  };
  return {
    root,
    db,
    out,
    request,
    night: async (changes = {}) => NightlyReport.parse(await nightly({ ...request, ...changes }, SILENT)),
    snapshots: () => readdirSync(join(out, "snapshots")).toSorted(),
    latest: () => JSON.parse(readFileSync(join(out, "latest.json"), "utf8")),
  };
}

test("it builds when a commit, a local file or a setting changed, and reports the change", async () => {
  const { root, db, out, request, night } = estate();
  const first = await night();
  expect(first).toMatchObject({ built: true, previous: null, diff: null, notes: [] });

  const steps = [];
  const second = await nightly(request, { ...SILENT, started: (step) => steps.push(step) });
  expect(second).toMatchObject({ built: false, snapshot: first.snapshot, previous: first.snapshot, diff: null });
  expect(steps).toEqual(["fetch", "compare"]);
  expect(nightlyMarkdown(second)).toContain("Nothing changed, so the build was skipped.");

  const head = commit(db, procedure("Owner_List"));
  const third = await night();
  expect([third.previous, third.repos[0].commit, changesOf(third)]).toEqual([
    first.snapshot,
    head,
    ["added dbo.Owner_List"],
  ]);
  expect(nightlyMarkdown(third)).toContain("dbo.Owner_List");

  writeFiles(root, { "local/Visit.sql": "CREATE TABLE dbo.Visit (Id int);" });
  expect(changesOf(await night())).toEqual(["added dbo.Visit"]);
  expect((await night({ config: { nightly: { maxAgeDays: 1 } } })).built).toBe(false);
  const bare = await night({ config: { storeSource: false } });
  expect([bare.built, bare.trend.at(-1).recall]).toEqual([true, null]);

  writeFiles(out, { [`snapshots/${bare.snapshot}/edges.parquet`]: "damaged" });
  expect(await night({ config: { storeSource: false } })).toMatchObject({ built: true, snapshot: bare.snapshot });
});

test("it keeps the set number of snapshots, and a build by hand loses neither them, the trend nor a change", async () => {
  const { db, request, night, snapshots } = estate({ keep: 5 });
  const digests = [];
  for (const name of ["A", "B", "C", "D"]) {
    commit(db, procedure(name));
    digests.push((await night()).snapshot);
  }
  commit(db, procedure("E"));
  digests.push((await run(request, SILENT)).digest);
  expect(snapshots()).toEqual(digests.toSorted());

  commit(db, procedure("F"));
  const last = await night({ keep: 1 });
  expect([snapshots(), changesOf(last)]).toEqual([[last.snapshot], ["added dbo.E", "added dbo.F"]]);
  const { trend } = await runQuery("overview", {}, await openHost(request.outFolder));
  expect(trend.map(({ snapshot }) => snapshot)).toEqual([...digests.slice(0, 4), last.snapshot]);
});

test("the audit and the overview show the trend, from a state folder that outlives the output", async () => {
  const { root, db, out, request, night } = estate();
  const stateFolder = join(root, "kept");
  const first = await night({ stateFolder });
  rmSync(out, { recursive: true });
  commit(db, procedure("Owner_List", "EXEC dbo.Owner_Read"));
  const second = await night({ stateFolder });
  expect([second.previous, second.diff, second.notes]).toEqual([
    first.snapshot,
    null,
    [expect.stringContaining("unknown")],
  ]);

  await run(request, SILENT);
  const host = await openHost(out);
  const overview = await runQuery("overview", {}, host);
  expect(overview.trend.map(({ coverage, recall }) => [coverage.procedures, recall])).toEqual([
    [
      { found: 0, total: 1 },
      { symbols: 1, mean: 1, perfect: 1, zero: 0 },
    ],
    [
      { found: 1, total: 2 },
      { symbols: 2, mean: 1, perfect: 2, zero: 0 },
    ],
  ]);
  const audit = await runQuery("caller_recall_audit", {}, host);
  expect(audit.trend).toEqual(overview.trend);
  for (const text of [answerText("overview", overview), answerText("caller_recall_audit", audit)]) {
    expect(text).toMatch(/Trend[^]*1\.000.* 0\/1\n.*1\.000.* 1\/2/);
  }
  const local = await runQuery("caller_recall_audit", { repo: "local" }, host);
  expect(local.trend.map(({ coverage }) => coverage.procedures.total)).toEqual([0, 0]);
  expect((await runQuery("overview", {}, { snapshot: host.snapshot })).trend).toEqual([]);
});

test("a repository that cannot be fetched keeps its sources, and past the maximum age answers say so", async () => {
  const { root, db, out, night, latest } = estate();
  const { fetchedAt, commit: kept } = (await night()).repos[0];
  renameSync(db, join(root, "away"));
  const [clone] = readdirSync(join(out, "cache/repos")).filter((name) => name !== ".lock");
  // As a run leaves it that was killed during a checkout.
  writeFiles(join(out, "cache/repos", clone), { "Owner_Read.sql": "", ".git/index.lock": "" });
  expect((await night()).built).toBe(false);
  writeFiles(root, { "local/Visit.sql": "CREATE TABLE dbo.Visit (Id int);" });
  const report = await night();
  expect(changesOf(report)).toEqual(["added dbo.Visit"]);
  expect(report.repos[0]).toEqual({
    repo: "db",
    commit: kept,
    fetchedAt,
    stale: true,
    error: expect.stringContaining("Could not fetch"),
  });
  expect(nightlyMarkdown(report)).toContain("`db` is stale.");
  expect(latest().run.freshness.repos.map(({ stale }) => stale)).toEqual([true, false]);

  const copy = join(root, "copy");
  cpSync(out, copy, { recursive: true });
  const ask = async (later) =>
    runQuery("trace", { anchor: "dbo.Owner_Read" }, await openHost(copy, () => Date.parse(fetchedAt) + later));
  const [young, old] = [await ask(7 * DAY), await ask(7 * DAY + 1)];
  expect([young.staleRepos, old.staleRepos]).toEqual([
    [],
    [{ repo: "db", fetchedAt, days: 7, reason: "fetch_failed" }],
  ]);
  expect(answerText("trace", young)).not.toContain("stale");
  expect(answerText("trace", old)).toContain(`db was last fetched on ${fetchedAt.slice(0, 10)}, 7 days ago`);
  expect((await ask(8 * DAY)).staleRepos.map(({ reason }) => reason)).toEqual(["fetch_failed", "not_refreshed"]);

  renameSync(join(root, "away"), db);
  await night({ config: { nightly: { maxAgeDays: 30 } } });
  expect(latest().run.freshness).toMatchObject({ maxAgeDays: 30, repos: [{ stale: false }, { stale: false }] });

  const before = latest();
  rmSync(db, { recursive: true });
  await expect(night({ cacheFolder: join(root, "empty") })).rejects.toThrow('no earlier copy of "db"');
  expect(latest()).toEqual(before);
});

test("a state folder that is damaged, newer or in harm's way is refused and left alone", async () => {
  const { out, night } = estate();
  await expect(night({ stateFolder: join(out, "site", "state") })).rejects.toThrow("The state folder must last");
  for (const [text, message] of [
    ["{", "not JSON"],
    ['{"format":1}', "no valid `points`"],
    ['{"format":2}', "has format 2"],
  ]) {
    writeFiles(out, { "state/trend.json": text });
    await expect(night()).rejects.toThrow(message);
    expect(readFileSync(join(out, "state/trend.json"), "utf8")).toBe(text);
  }
});

test("it shares the run lock with builds, waits for a shared cache's clones, and publishes nothing once stopped", async () => {
  const { root, out, request, night, latest } = estate();
  await withRunLock(out, () => expect(night()).rejects.toThrow("Another build"));

  const events = [];
  const others: Promise<unknown>[] = [];
  await withRunLock(join(request.cacheFolder, "repos"), async () => {
    await new Promise((waiting) => {
      others.push(
        run(
          { ...request, outFolder: join(root, "other") },
          { ...SILENT, waiting, started: (step) => events.push(step) },
        ),
      );
    });
    events.push("released");
  });
  await Promise.all(others);
  expect(events.slice(0, 2)).toEqual(["released", "read"]);

  const stop = new AbortController();
  const stopping = { ...SILENT, finished: (step) => step === "enrich" && stop.abort() };
  await expect(nightly(request, stopping, stop.signal)).rejects.toThrow("aborted");
  expect(latest).toThrow("ENOENT");
  expect((await night()).built).toBe(true);
});

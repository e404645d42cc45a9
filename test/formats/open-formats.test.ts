// test/formats/1 is what users have on disk. If a test here fails, mend the reader: the files never change.
import { closeSync, cpSync, existsSync, openSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { restoreState } from "../../pipeline/ci/state-branch.ts";
import { openHost } from "../../pipeline/host/open-host.ts";
import { decodeMap } from "../../pipeline/map/decode-map.ts";
import { reserve } from "../../pipeline/providers/spending.ts";
import { listFiles } from "../../pipeline/publish/list-files.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { summariseDiff } from "../../pipeline/report/diff/summarise-diff.ts";
import { nightlyMarkdown } from "../../pipeline/report/nightly-markdown.ts";
import { readIndex } from "../../pipeline/search/read-index.ts";
import { readBundle } from "../../pipeline/shards/bundle-file.ts";
import { readPlan } from "../../pipeline/shards/read-plan.ts";
import { readBaseline } from "../../pipeline/sources/read-baseline.ts";
import { readConfig } from "../../pipeline/sources/read-config.ts";
import { auditTrail } from "../../pipeline/state/audit-trail.ts";
import { readFetches, readPoints } from "../../pipeline/state/read-state.ts";
import { openTokens } from "../../pipeline/state/tokens.ts";
import { Diff } from "../../schemas/answers/diff.ts";
import { NightlyReport } from "../../schemas/answers/nightly.ts";
import { TABLE_NAMES } from "../../schemas/columns.ts";
import { SiteBlocks, SiteData } from "../../schemas/site.ts";
import { LearningFile, TeamFile } from "../../schemas/site-learning.ts";
import { ChangeFile, DiffFile, OverviewFile, SpecsFile } from "../../schemas/site-pages.ts";
import { TABLES } from "../../schemas/tables.ts";
import { jsonAt } from "../faults/pet-estate.ts";
import { resident } from "../faults/processes.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";

const FIXTURE = fileURLToPath(new URL("1", import.meta.url));
const [OUT, STATE] = [join(FIXTURE, "out"), join(FIXTURE, "out/state")];
const DIGEST = jsonAt(OUT, "latest.json").digest;
const DROPPED = "dbo.Customer_Update";

const { run, stop } = resident();
afterAll(stop);

/** A copy, beside the least that can be built. */
function copied() {
  const root = folderOf({ "web/a.sql": "CREATE TABLE A (Id int)", "api/a.txt": "", "database/a.txt": "" });
  cpSync(FIXTURE, root, { recursive: true });
  return root;
}

const only = (folder: string) => join(folder, readdirSync(folder)[0]);
const names = (nodes) => nodes.map(({ name }) => name);

test("the snapshot is whole, and its tables and binaries answer", async () => {
  expect(await run(FIXTURE, "verify", "--out", "out")).toMatchObject({ status: 0 });
  const host = await openHost(OUT);
  const { snapshot } = host;
  // This fails for a new column that is not nullable. A new table may be absent, and then only its own queries refuse.
  for (const table of TABLE_NAMES.filter((name) => name in snapshot.manifest.rows)) {
    const rows = await snapshot.rows(table);
    expect(rows.map((row) => TABLES[table].parse(row))).toHaveLength(snapshot.manifest.rows[table]);
  }
  const { nodes } = await runQuery("trace", { anchor: "dbo.Order_Create", up: true, limit: 0 }, host);
  expect(names(nodes)).toEqual(expect.arrayContaining(["POST /api/orders", "BuyButton"]));
  const statement = "SELECT count(*) AS n FROM sources WHERE text LIKE '%class OrderService%'";
  expect((await runQuery("sql", { statement }, host)).rows).toEqual([{ n: 1 }]);
  const answers = {
    overview: [{}, "database"],
    routes: [{}, "POST /api/orders"],
    findings: [{}, DROPPED],
    describe: [{ anchor: "OrderService" }, "placing-orders"],
    blast_radius: [{ anchor: "dbo.Order" }, "BuyButton"],
    search: [{ text: "purchase" }, "dbo.Order"],
    find_similar: [{ anchor: "dbo.Order_ReadById" }, "dbo.Product_ReadById"],
    cluster_cohort: [{ layer: "database" }, "dbo.Product_ReadById"],
  } as const;
  for (const [name, [input, part]] of Object.entries(answers)) {
    expect(JSON.stringify(await runQuery(name, input, host)), name).toContain(part);
  }
  expect((await decodeMap(snapshot.bytes)).labels).toContain("dbo.Order");
  expect((await readIndex(snapshot))?.words).toContain("order");
});

test("the site's data is read by the pages' schemas, and by `pull`", async () => {
  const read = (name: string) => jsonAt(OUT, "site/data", `${name}.json`);
  expect(SiteData.parse(read("site")).digest).toBe(DIGEST);
  expect(SiteBlocks.parse(read("blocks")).blockBytes).toBe(65_536);
  expect(names(OverviewFile.parse(read("overview")).summary!.repos)).toEqual(["api", "database", "web"]);
  expect(ChangeFile.parse(read("change")).outcome).toBe("compared");
  expect(JSON.stringify(DiffFile.parse(read("diff")).diff)).toContain(DROPPED);
  expect(SpecsFile.parse(read("specs")).problems).toEqual([]);
  expect(LearningFile.parse(read("learning")).minSamples).toBe(10);
  expect(TeamFile.parse(read("team")).periods[0].overall.calls).toBe(2);

  const root = copied();
  cpSync(join(OUT, "snapshots"), join(root, "out/site/data"), { recursive: true });
  expect(JSON.parse((await run(root, "pull", "out/site", "--out", "pulled", "--json")).stdout).snapshot).toBe(DIGEST);
});

test("the state folder's records are read, and a later run adds to them", async () => {
  const host = await openHost(OUT);
  expect((await readFetches(STATE)).map(({ repo }) => repo).toSorted()).toEqual(["api", "database", "web"]);
  expect(await openTokens(async () => STATE).callerOf("fixture")).toEqual({ developer: "dev-a", team: "orders" });
  expect(await auditTrail(STATE, { limit: 0 })).toMatchObject({
    damaged: 0,
    records: [{ tool: "search" }, { tool: "trace", error: "unknown_anchor" }],
  });
  expect(await host.journal()).toMatchObject([{ tool: "search" }, { tool: "trace", hits: 0 }]);
  expect(await host.synonyms()).toMatchObject([{ from: "purchase", to: "order" }]);
  for (const by of ["team", "developer"] as const) {
    expect((await host.learningTrend(by)).at(-1)).toMatchObject({ snapshot: DIGEST, journalRecords: 2 });
  }

  const root = copied();
  const report = JSON.parse((await run(root, "nightly", "--out", "out", "--json")).stdout);
  expect(report).toMatchObject({ previous: DIGEST, notes: [] });
  expect(JSON.stringify(report.diff.changes)).toContain("dbo.Order_Create");
  const trend = await readPoints(join(root, "out/state"));
  expect(trend.map(({ snapshot }) => snapshot)).toEqual([expect.any(String), DIGEST, report.snapshot]);
});

test("the month's spending counts against its cap, and a newer record of it is left alone", async () => {
  const state = join(copied(), "out/state");
  const file = only(join(state, "spending"));
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(jsonAt(file).calls[0].at) });
  onTestFinished(() => void vi.useRealTimers());
  const spend = () => reserve(state, { tokens: 1000 }, "model-a", { input: 300, output: 1 });
  await expect(spend()).rejects.toThrow("of which 700 are spent");
  writeFileSync(file, '{"format":2}');
  await expect(spend()).rejects.toMatchObject({ fix: "Upgrade throughline." });
  expect(jsonAt(file)).toEqual({ format: 2 });
});

test("the files that users keep or pass on are read", async () => {
  expect(names(readConfig(join(FIXTURE, "throughline.json")).repos)).toEqual(["web", "api", "database"]);
  expect(readBaseline(FIXTURE)).toMatchObject({
    accepted: expect.arrayContaining([expect.stringContaining("LoyaltyDiscount")]),
    dismissed: [{ reason: "A scheduled job runs it." }],
  });
  expect(JSON.stringify(summariseDiff(Diff.parse(jsonAt(FIXTURE, "diff.json"))))).toContain(DIGEST);
  expect(nightlyMarkdown(NightlyReport.parse(jsonAt(FIXTURE, "nightly.json")))).toContain("Customer_Update");

  const plan = readPlan(join(FIXTURE, "plan.json"));
  const descriptor = openSync(join(FIXTURE, "shard-1-of-1.bundle"), "r");
  onTestFinished(() => closeSync(descriptor));
  expect(names(plan.repos)).toEqual(["database"]);
  expect(readBundle(descriptor)).toMatchObject({ kind: "whole", header: { jobs: { length: plan.shards[0].jobs } } });

  const [root, tree] = [copied(), folderOf()];
  const [entry] = jsonAt(root, "backlog.json").entries;
  commit(tree, { [entry.path]: "class A {}", "docs/specs/a.md": "---\nid: a\nkind: spec\n---\n# A\n" });
  writeFiles(tree, { [entry.path]: "class B {}" });
  await run(tree, "docs", "coverage", "--backlog", join(root, "backlog.json"));
  expect(jsonAt(root, "backlog.json").entries).toMatchObject([{ firstSeen: entry.firstSeen, counted: { length: 2 } }]);
});

test("the state branch is restored, and a newer one is refused", async () => {
  const [origin, checkout, folder] = [folderOf(), folderOf(), folderOf()];
  git(origin, "clone", "--branch=state", join(FIXTURE, "state-branch.gitbundle"), ".");
  commit(checkout);
  git(checkout, "remote", "add", "origin", origin);
  const state = { checkout, branch: "state", folder, pushFix: "" };
  await restoreState(state);
  expect((await readPoints(folder)).at(-1)?.snapshot).toBe(DIGEST);
  commit(origin, { ".throughline-branch": "2\n" });
  await expect(restoreState(state)).rejects.toMatchObject({ fix: "Upgrade throughline." });
});

test.each<[string, ...string[][]]>([
  ["out/latest.json", ["build"], ["nightly"], ["pull", OUT], ["site"], ["verify"], ["routes"]],
  [`out/snapshots/${DIGEST}/manifest.json`, ["routes"], ["site"]],
  ["out/site/data/site.json", ["site"]],
  ["out/state/trend.json", ["nightly"]],
  ["out/state/fetches.json", ["nightly"]],
  ["out/state/tokens/tokens.json", ["tokens", "issue", "--developer", "dev-b"]],
  ["out/state/synonyms/synonyms.json", ["synonyms", "approve", "cart", "basket"]],
  ["out/state/learning/teams.json", ["learning-trend"], ["build"]],
  ["out/state/audit/", ["audit"]],
  ["out/state/journal/", ["team-metrics"]],
  ["throughline.json", ["build"]],
  ["throughline-baseline.json", ["baseline"], ["build"]],
  ["plan.json", ["extract", "--shard", "1/1", "--plan", "plan.json"]],
])("a newer %s is answered with `upgrade`, and stays as it is", async (path, ...commands) => {
  const root = copied();
  const file = path.endsWith("/") ? only(join(root, path)) : join(root, path);
  const newer = readFileSync(file, "utf8").replace(/("(?:format|version)": ?)1\b/, "$12");
  writeFileSync(file, newer);
  for (const args of commands) {
    expect((await run(root, ...args, "--out", "out")).stderr, args[0]).toContain("Upgrade throughline.");
  }
  expect(readFileSync(file, "utf8")).toBe(newer);
});

test.each([
  ["search/", (snapshot) => runQuery("search", { text: "order" }, { snapshot })],
  ["vectors/", (snapshot) => runQuery("find_similar", { anchor: "dbo.Order_ReadById" }, { snapshot })],
  ["map/", (snapshot) => decodeMap(snapshot.bytes)],
])("a newer %s in a snapshot is answered with `upgrade`", async (folder, read) => {
  const { snapshot } = await openHost(OUT);
  async function bytes(path: string) {
    const stored = Buffer.from(await snapshot.bytes(path));
    if (!path.startsWith(folder)) return stored;
    return Buffer.from(stored.toString("latin1").replace('"format":1', '"format":2'), "latin1");
  }
  await expect(read({ ...snapshot, bytes })).rejects.toMatchObject({ fix: "Upgrade throughline." });
});

test("a later release's snapshot outlasts the clean-up", async () => {
  const root = copied();
  const [newer, older] = ["a", "b"].map((letter) => join(root, "out/snapshots", letter.repeat(64)));
  writeFiles(newer, { "manifest.json": '{"format":2}' });
  writeFiles(older, { "manifest.json": '{"format":1}' });
  for (const folder of [newer, older]) utimesSync(folder, 0, 0);
  await run(root, "nightly", "--out", "out", "--keep", "2", "--graph-only");
  expect([await listFiles(newer), existsSync(older)]).toEqual([["manifest.json"], false]);
});

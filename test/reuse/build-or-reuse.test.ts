import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { buildOrReuse } from "../../pipeline/cli/build-or-reuse.ts";
import { digestInputs } from "../../pipeline/reuse/digest-inputs.ts";
import { openStore } from "../../pipeline/reuse/open-store.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { estateOfFolders } from "../support/estate.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";

const SALE = "CREATE TABLE dbo.Sale (Id int)";

function builder(root: string, graphOnly: boolean) {
  const outFolder = join(root, "out");
  const request = {
    repos: locateRepos(["db"], root),
    outFolder,
    cacheFolder: join(root, "cache"),
    graphOnly,
    workers: 1,
  };
  return async (config = {}) => {
    const steps: string[] = [];
    const progress = { started: (step) => void steps.push(step), advanced() {}, finished() {} };
    const account = await buildOrReuse({ ...request, config }, progress);
    expect(JSON.parse(readFileSync(join(outFolder, "latest.json"), "utf8")).digest).toBe(account.snapshot);
    return { account, did: steps.filter((step) => ["enrich", "trend", "site"].includes(step)).join(" ") };
  };
}

test("only a whole, sound snapshot of the same contents spares the stages", async () => {
  const root = folderOf({ "db/a.sql": SALE });
  const build = builder(root, true);
  const script = join(root, "db/a.sql");
  const { account } = await build();
  const { atime, mtime } = statSync(script);

  utimesSync(script, 1, 1);
  expect(await build()).toEqual({ account: { ...account, jobs: { total: 1, cached: 1 } }, did: "" });

  writeFiles(root, { "db/a.sql": SALE.replace("Sale", "Sole") });
  utimesSync(script, atime, mtime);
  expect((await build()).account.snapshot).not.toBe(account.snapshot);
  writeFiles(root, { "db/a.sql": SALE });
  expect(await build()).toMatchObject({ account: { snapshot: account.snapshot }, did: "" });

  const snapshot = join(root, "out/snapshots", account.snapshot);
  appendFileSync(join(snapshot, "edges.parquet"), "x");
  expect(await build()).toMatchObject({ account: { snapshot: account.snapshot }, did: "enrich" });
  rmSync(snapshot, { recursive: true });
  expect(await build()).toMatchObject({ account: { snapshot: account.snapshot }, did: "enrich" });

  const degraded = { imports: [{ kind: "scip", path: "absent.scip" }] };
  await build(degraded);
  expect(await build(degraded)).toMatchObject({ account: { degraded: true }, did: "enrich" });
});

test("the trend and the site follow the day, the state folder and damage, without the stages", async () => {
  const root = folderOf({ "db/a.sql": SALE });
  const build = builder(root, false);
  vi.setSystemTime("2025-03-03T12:00:00Z");
  onTestFinished(() => void vi.useRealTimers());
  expect([(await build()).did, (await build()).did]).toEqual(["enrich trend site", ""]);

  rmSync(join(root, "out/site/index.html"));
  expect([(await build()).did, existsSync(join(root, "out/site/index.html"))]).toEqual(["trend site", true]);
  rmSync(join(root, "out/state"), { recursive: true });
  expect((await build()).did).toBe("trend site");
  vi.setSystemTime("2025-03-12T12:00:00Z");
  expect([(await build()).did, (await build()).did]).toEqual(["trend site", ""]);
  const { snapshots } = JSON.parse(readFileSync(join(root, "out/state/learning/teams.json"), "utf8"));
  expect(snapshots.map(({ date }) => date)).toEqual(["2025-03-03", "2025-03-12"]);
});

test("each input changes the digest of what depends on it, and no other", async () => {
  const root = folderOf();
  commit(join(root, "origin"), { "a.sql": SALE });
  commit(join(root, "origin"));
  git(root, "clone", "--depth=1", pathToFileURL(join(root, "origin")).href, "db");
  const folder = join(root, "db");
  let settings = { config: {} };
  const digests = async () => {
    const estate = await estateOfFolders([folder]);
    const full = await digestInputs({ ...settings, graphOnly: false }, estate);
    const { inputs } = await digestInputs({ ...settings, graphOnly: true }, estate);
    return { graph: full.graphInputs, graphOnly: inputs, full: full.inputs };
  };
  const set = (more) => () => (settings = { ...settings, ...more });
  const changes = {
    "full: depth": () => git(folder, "fetch", "--unshallow"),
    "full: mailmap": () => writeFiles(folder, { ".mailmap": "Author B <authora@example.invalid>\n" }),
    "full: embedder": set({ embedder: { model: "small" } }),
    "graphOnly full: commit": () => commit(folder),
    "graph graphOnly full: configuration": set({ config: { storeSource: false } }),
    "graph graphOnly full: baseline": set({ baseline: { version: 1, accepted: ["a"], dismissed: [] } }),
    "graph graphOnly full: owners": () => writeFiles(folder, { CODEOWNERS: "* @team\n" }),
    "graph graphOnly full: skipped file": () => writeFiles(folder, { "job.py": "pass" }),
    ": threads": set({ workers: 9 }),
    ": other file": () => writeFiles(folder, { "logo.png": "x" }),
  };
  let before = await digests();
  for (const [label, change] of Object.entries(changes)) {
    change();
    const after = await digests();
    const differing = Object.keys(after).filter((name) => after[name] !== before[name]);
    expect(differing.join(" "), label).toBe(label.split(":")[0]);
    before = after;
  }
});

test("a store keeps what was used last, and gives nothing that is damaged", async () => {
  const folder = folderOf({ "notes.txt": "not ours" });
  const store = openStore(folder, 2);
  const [a, b, c] = ["a", "b", "c"].map((letter) => letter.repeat(64));
  for (const [time, digest] of [a, b].entries()) {
    await store.put(digest, [Buffer.from("one "), Buffer.from("two")]);
    utimesSync(join(folder, digest), time, time);
  }
  expect(String(await store.get(a))).toBe("one two");
  await store.put(c, []);
  expect(readdirSync(folder).toSorted()).toEqual([a, c, "notes.txt"]);
  appendFileSync(join(folder, a), "x");
  expect(await store.get(a)).toBeUndefined();
});

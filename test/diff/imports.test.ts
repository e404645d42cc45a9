import { join } from "node:path";
import { expect, test } from "vitest";
import { gatherRepos } from "../../pipeline/diff/gather-repos.ts";
import { startRunLog } from "../../pipeline/publish/run-log.ts";
import { snapshotInMemory } from "../../pipeline/publish/snapshot-in-memory.ts";
import { compareSnapshots } from "../../pipeline/query/diff/compare-snapshots.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { answerText } from "../../pipeline/report/answer-text.ts";
import { runDiff } from "../../pipeline/run-diff.ts";
import { analyse } from "../../pipeline/run.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { write } from "../../pipeline/stages/write/write.ts";
import { estateOfFolders } from "../support/estate.ts";
import { commit, folderOf, writeFiles } from "../support/folders.ts";
import { run } from "../support/run-build.ts";

const SILENT = { started() {}, advanced() {}, finished() {} };
const SOURCE = {
  "py/a.py": "def total():\n    return rate()\n\ndef rate():\n    return 2\n",
  "py/b.go": "package b\n",
};
const GRAPH = { repo: "py", kind: "graphify", path: "graph.json" };

function graphOf(...names) {
  const lines = { total: "L1", rate: "L4" };
  const nodes = names.map((id) => ({ id, label: `${id}()`, source_file: "a.py", source_location: lines[id] }));
  return JSON.stringify({ nodes, links: [{ source: "total", target: "rate", relation: "calls" }] });
}

function requestIn(root, imports) {
  const outFolder = join(root, "out");
  return { config: { imports }, outFolder, cacheFolder: join(outFolder, "cache"), workers: 1, graphOnly: true };
}

async function snapshotOf(root, repos, imports) {
  const request = requestIn(root, imports);
  const estate = await estateOfFolders(
    repos.map((repo) => join(root, repo)),
    request.config,
  );
  const log = startRunLog(SILENT);
  const { tables } = await analyse(estate, request, log, SILENT);
  return snapshotInMemory(log.facts(estate, request.config, tables), (folder) => write(tables, new Map(), folder));
}

test("an import that fails degrades the snapshot and the rest stands, unless nothing is left", async () => {
  const root = folderOf({ ...SOURCE, "py/graph.json": graphOf("total", "rate"), "py/empty.json": "" });
  const bad = ["empty.json", "gone.json"].map((path) => ({ ...GRAPH, path }));
  const snapshot = await snapshotOf(root, ["py"], [GRAPH, ...bad]);

  expect(await snapshot.rows("files")).toMatchObject([{ path: "a.py", language: "python", imported_from: "graphify" }]);
  expect(await snapshot.rows("skipped")).toEqual([
    { repo: "py", path: "b.go", language: "go", reason: "in no import" },
  ]);
  const traced = await runQuery("trace", { anchor: "total" }, { snapshot });
  expect(traced.nodes.map(({ name }) => name)).toContain("rate");
  const answer = await runQuery("imports", {}, { snapshot });
  expect(answer.imports.map(({ name, error }) => [name, error])).toEqual([
    ["empty.json", expect.stringMatching(/empty/)],
    ["gone.json", "No such file."],
    ["graph.json", null],
  ]);
  expect(answer.missing).toEqual([expect.stringMatching(/^imports: .*empty\.json of py failed.*gone\.json of py/)]);
  expect(answerText("imports", answer)).toContain("2 nodes (2 kept)");
  expect((await runQuery("coverage", {}, { snapshot })).imports).toEqual({ failed: 2, graphify: 1 });

  const request = { ...requestIn(root, bad), repos: locateRepos(["py"], root) };
  await expect(run(request, SILENT)).rejects.toThrow(/Nothing is left to build from\.\n.*empty\.json/);
});

test("between two snapshots, an import that comes or is refreshed is no change, and an edit is", async () => {
  const root = folderOf({ ...SOURCE, "py/s.sql": "CREATE TABLE T (Id int)", "py/graph.json": graphOf("total") });
  const [without, stale] = [await snapshotOf(root, ["py"], []), await snapshotOf(root, ["py"], [GRAPH])];
  writeFiles(root, { "py/graph.json": graphOf("total", "rate") });
  const fresh = await snapshotOf(root, ["py"], [GRAPH]);
  writeFiles(root, { "py/a.py": SOURCE["py/a.py"].replace("2", "3") });
  const edited = await snapshotOf(root, ["py"], [GRAPH]);
  const changes = async (base, head) =>
    (await compareSnapshots(base, head)).changes.map((it) => `${it.change} ${it.name}`);

  expect(await changes(without, fresh)).toEqual([]);
  expect(await changes(fresh, without)).toEqual([]);
  expect(await changes(stale, fresh)).toEqual([]);
  expect(await changes(fresh, edited)).toEqual(["changed rate"]);
});

const documentOf = (...paths) =>
  JSON.stringify({
    openapi: "3.0.0",
    paths: Object.fromEntries(paths.map((path) => [path, { get: { responses: {} } }])),
  });
const serverOf = (...paths) =>
  [
    'import express from "express";',
    "const app = express();",
    ...paths.map((path) => `app.get("${path}", () => 1);`),
  ].join("\n");
const CLIENT = { "web/load.ts": 'export const load = () => fetch("/prices");' };
const DOCUMENT = { repo: "py", kind: "openapi", path: "openapi.json" };

async function diffAfter(root, imports, change) {
  for (const repo of ["py", "web"]) commit(join(root, repo));
  writeFiles(root, change);
  const gathered = await gatherRepos(["py", "web"], [], { home: root, cwd: root });
  const plan = { settingsFiles: [], baseRef: "main", companions: new Map() };
  return runDiff({ ...gathered, ...requestIn(root, imports), ...plan }, SILENT);
}

test("a working tree's diff reads each side's own OpenAPI document, and no graph of one side", async () => {
  const root = folderOf({ ...SOURCE, ...CLIENT, "py/openapi.json": documentOf("/prices", "/rates") });
  const change = { "py/openapi.json": documentOf("/rates"), "py/graph.json": graphOf("total", "rate") };
  const diff = await diffAfter(root, [DOCUMENT, GRAPH, { ...GRAPH, path: "gone.json" }], change);

  expect(diff.changes.map((it) => `${it.change} ${it.name}`)).toEqual(["removed GET /prices"]);
  expect(diff.brokenContracts.map(({ name }) => name)).toEqual(["GET /prices"]);
  expect(diff.complete).toBe(true);
  expect(diff.notes).toEqual([
    expect.stringMatching(/one version.*py\/graph\.json/),
    expect.stringMatching(/not here.*gone/),
  ]);
});

test("a document that is out of date does not hide a route that the change removes", async () => {
  const server = { "py/app.ts": serverOf("/prices", "/rates"), "py/openapi.json": documentOf("/prices", "/rates") };
  const diff = await diffAfter(folderOf({ ...CLIENT, ...server }), [DOCUMENT], { "py/app.ts": serverOf("/rates") });
  expect(diff.brokenContracts.map(({ name, callers }) => [name, callers.map((it) => it.name)])).toEqual([
    ["GET /prices", ["load"]],
  ]);
});

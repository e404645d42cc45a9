import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN } from "../support/compiled.ts";
import { commit, folderOf, writeFiles } from "../support/folders.ts";

const ESTATE = {
  "web/src/orders.ts": 'export function loadOrders() { return fetch("/orders"); }\n',
  "web/tools/seed.py": "",
  "api/Api.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />',
  "api/appsettings.json": '{ "Key": "never-stored" }',
  "api/OrdersController.cs": `[Route("orders")] public class OrdersController : ControllerBase {
    [HttpGet] public string List() => "Server=db;Password=hunter2";
  }`,
  "api/Broken.cs": "class Broken {\n  void Cut( {\n}\n",
  "db/Order.sql": "CREATE TABLE dbo.[Order] (Id int);",
};

const throughline = (cwd, ...args) => spawnSync(process.execPath, [BIN, ...args], { cwd, encoding: "utf8" });

function build(cwd, ...args) {
  const { status, stdout, stderr } = throughline(cwd, "build", "--json", ...args);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("a build reports progress on standard error, and sums up on standard output", () => {
  const root = folderOf(ESTATE);
  const { status, stdout, stderr } = throughline(root, "build", "web", "api", "db");
  expect(status, stderr).toBe(0);
  const steps = stderr.match(/^\w+(?= +[\d.]+ s$)/gm);
  expect(steps).toEqual("read extract merge enrich reachability learning vectors layout write trend site".split(" "));
  expect(stderr).not.toContain("\u001B");
  expect(stdout).toContain("4 files: 2 csharp, 1 sql, 1 typescript");
  expect(stdout).toContain("0 screens, 1 route, 0 procedures, 1 table");
  expect(stdout).toContain("unsupported language: 1 python");
  expect(stdout).toContain("api/Broken.cs:2: ");
  expect(stdout).toContain('throughline trace "GET /orders"');
  expect(existsSync(join(root, "output/site/index.html"))).toBe(true);
  expect(readdirSync(root)).toEqual(["api", "db", "output", "web"]);

  const stored = throughline(root, "sql", "--json", "SELECT text FROM sources").stdout;
  expect(stored).toContain("Password=*******");
  expect(stored).not.toMatch(/hunter2|never-stored/);
});

test("the bytes are the same from another folder, in another order and encoding, with any number of threads", () => {
  const resaved = Object.entries(ESTATE).map(([path, text]) => [
    `é x/${path}`,
    Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  ]);
  const first = build(folderOf(ESTATE), "web", "api", "db", "--workers", "1");
  const second = build(folderOf(Object.fromEntries(resaved)), "é x/db", "é x/api", "é x/web", "--workers", "3");
  expect(second.snapshot).toBe(first.snapshot);
});

test("an edit and its revert give the cold build's bytes, and a failed build keeps the snapshot", () => {
  const root = folderOf({ ...ESTATE, "empty/notes.txt": "" });
  const again = () => build(root, "api", "db", "--graph-only");
  const cold = again();
  writeFiles(root, { "db/Order.sql": "CREATE TABLE dbo.Sale (Id int);" });
  const edited = again();
  writeFiles(root, ESTATE);
  const reverted = again();
  expect([cold, edited, reverted].map(({ jobs }) => jobs.total - jobs.cached)).toEqual([cold.jobs.total, 1, 0]);
  expect(edited.snapshot).not.toBe(cold.snapshot);
  expect(reverted.snapshot).toBe(cold.snapshot);
  expect(cold.stages.filter(({ status }) => status !== "ok").map(({ name }) => name)).toEqual([
    "vectors",
    "layout",
    "learning",
  ]);
  expect(existsSync(join(root, "output/site"))).toBe(false);

  expect(throughline(root, "build", "empty").status).toBe(2);
  expect(JSON.parse(readFileSync(join(root, "output/latest.json"), "utf8")).digest).toBe(cold.snapshot);
});

test("init writes what it detects, the build reads it, and nothing is overwritten", () => {
  const root = folderOf({ "one/db/Sales/Sales.sqlproj": "<Project />", "one/db/Sales/a.sql": "", "two/db/b.sql": "" });
  expect(throughline(root, "init", "one/db", "two/db", "--config", "ci/estate.json").status).toBe(0);
  const written = readFileSync(join(root, "ci/estate.json"), "utf8");
  expect(written).toContain('{ "name": "Sales", "folders": ["one-db/Sales"], "projects": [] }');
  const { repos } = build(root, "--config", "ci/estate.json", "--graph-only");
  expect(repos.map(({ name }) => name)).toEqual(["one-db", "two-db"]);
  expect(throughline(root, "init", "one/db", "--config", "ci/estate.json").status).toBe(2);
  expect(readFileSync(join(root, "ci/estate.json"), "utf8")).toBe(written);
});

test("with no folder named, the checkouts in the working folder are the repositories", () => {
  const root = folderOf({ "notes/c.sql": "" });
  const commits = ["a", "b"].map((name) => ({ name, commit: commit(join(root, name), { [`${name}.sql`]: "" }) }));
  expect(build(root, "--graph-only").repos).toEqual(commits);
});

test.each([
  [["build", "absent"], /The folder .*absent does not exist/],
  [["build", "a/app/x.ts"], /is a file, not a folder/],
  [["build", "a/app", "b/app"], /Two repositories are named "app"/],
  [["build", "python"], /No source files to read in .*python.*unsupported language/],
  [["build", "--config", "wrong.json"], /wrong\.json:1: unknown key "repo"\.\nDid you mean "repos"/],
  [["build", "--config", "absent.json"], /Cannot read the configuration file absent\.json/],
  [["build", "a/app", "--out", "a/app"], /would mix output with the repository "app"/],
  [["build", "a/app", "--out", "wrong.json"], /Cannot write to .*wrong\.json/],
  [["build", "--workers", "0"], /Give a whole number/],
  [["build", "--fast"], /unknown option '--fast'/],
  [["export", "references", "--fast"], /unknown option '--fast'/],
  [["frobnicate"], /unknown command 'frobnicate'/],
])("%j gets a cause, a fix and exit code 2", (args, message) => {
  const root = folderOf({ "a/app/x.ts": "", "b/app/x.ts": "", "python/x.py": "", "wrong.json": '{ "repo": [] }' });
  const { status, stdout, stderr } = throughline(root, ...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^error: .+\n.+\n$/);
});

test.each([[[]], [["build"]], [["init"]]])("the help of %j has an example", (command) => {
  const { status, stdout } = throughline(folderOf(), ...command, "--help");
  expect(status).toBe(0);
  expect(stdout).toMatch(/Example:\n {2}throughline /);
});

test("the state folder of a build holds for later runs, and takes the journals that they gather", () => {
  const root = folderOf({ "Order.sql": ESTATE["db/Order.sql"], "sent.jsonl": "" });
  const state = folderOf();
  build(root, "--state", state);
  expect(existsSync(join(state, "learning/teams.json"))).toBe(true);

  const { status, stderr } = throughline(root, "nightly", "--graph-only", "--gather-journals", "sent.jsonl");
  expect(status, stderr).toBe(0);
  expect(stderr).toContain("Journals: 0 new records");
  expect(existsSync(join(state, "trend.json"))).toBe(true);
  expect(existsSync(join(root, "output/state"))).toBe(false);
  expect(throughline(root, "team-metrics", "--state", "mistyped").stderr).toContain("There is no folder mistyped.");
});

test("`help` explains a command inside a group", () => {
  const { status, stdout } = throughline(folderOf(), "help", "ci", "diff");
  expect([status, stdout.split("\n")[0]]).toEqual([0, "Usage: throughline ci diff [options]"]);
});

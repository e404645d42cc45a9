import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { gatherRepos } from "../../pipeline/diff/gather-repos.ts";
import { diffSarif } from "../../pipeline/report/diff-sarif.ts";
import { runDiff } from "../../pipeline/run-diff.ts";
import { Diff } from "../../schemas/answers/diff.ts";
import { BIN } from "../support/compiled.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";
import { publishEstate } from "../support/publish-estate.ts";
import { SMALL_STACK } from "../support/small-stack.ts";

const require = createRequire(import.meta.url);
const SCHEMA = require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
// One of the schema's own patterns is not valid in Unicode mode.
const isSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(SCHEMA);
const SILENT = { started() {}, advanced() {}, finished() {} };
const SCRIPT = SMALL_STACK["db/schema.sql"];

const throughline = (cwd, ...args) => spawnSync(process.execPath, [BIN, "diff", ...args], { cwd, encoding: "utf8" });
const names = ({ nodes }) => nodes.map(({ name }) => name);

function resultsOf(log) {
  expect(isSarif(log), JSON.stringify(isSarif.errors)).toBe(true);
  return log.runs[0].results.map(({ ruleId, level, locations: [{ physicalLocation }] }) =>
    [ruleId, level, physicalLocation.artifactLocation.uri, physicalLocation.region.startLine].join(" "),
  );
}

function stampsIn(folder) {
  return readdirSync(folder, { recursive: true }).map((path) => [path, statSync(join(folder, path)).mtimeMs]);
}

test("with one repository checked out, a change is followed through the others, and nothing is touched", () => {
  const { "db/schema.sql": script, ...others } = SMALL_STACK;
  const root = folderOf({ ...others, "work/data base/my schema.sql": script });
  for (const name of ["web", "api", "work"]) commit(join(root, name));
  const repos = ["web", "api", "gone"].map((name) => ({ url: pathToFileURL(join(root, name)).href }));
  writeFiles(root, {
    "throughline.json": JSON.stringify({ repos }),
    "work/data base/my schema.sql": script.replace("VALUES (1)", "VALUES (2)").replace("User_Read", "User_Get"),
  });
  const before = stampsIn(join(root, "work"));

  const flags = ["--json", "--markdown-file=r/report.md", "--sarif-file=r/report.sarif", "--fail-on=contracts"];
  const { status, stdout, stderr } = throughline(root, "--base", "main", "work/data base", ...flags);
  expect(status, stderr).toBe(1);
  expect(stderr).toContain("warning: gone was not compared.\nFailed by --fail-on contracts: 1.\n");
  const diff = Diff.parse(JSON.parse(stdout));
  const { affects } = diff.changes.find(({ name }) => name === "dbo.Order_Save");
  expect([names(affects.screens), names(affects.routes)]).toEqual([["/order"], ["POST /orders"]]);
  expect(diff).toMatchObject({ complete: false, missingRepos: ["gone"] });
  expect(readFileSync(join(root, "r/report.md"), "utf8")).toMatch(/gone[^]*dbo\.Order_Save/);
  expect(stampsIn(join(root, "work"))).toEqual(before);
  expect(readdirSync(join(root, "output")).toSorted()).toEqual([".gitignore", "cache"]);

  const log = JSON.parse(readFileSync(join(root, "r/report.sarif"), "utf8"));
  const results = resultsOf(log);
  expect(results).toContain("procedure_removed error data%20base/my%20schema.sql 7");
  expect(results).toContain("change_impact note data%20base/my%20schema.sql 5");
  expect(results.filter((result) => !result.includes(" data%20base/my%20schema.sql "))).toEqual([]);
  expect(log.runs[0].results[0].message.text).toContain("api/Shop.cs:15");
  expect(log.runs[0].invocations[0].toolExecutionNotifications[0]).toMatchObject({
    level: "error",
    message: { text: expect.stringMatching(/^gone could not be read/) },
  });
  expect(isSarif({ ...log, runs: [{ results: [] }] })).toBe(false);
});

test("a first source file is an addition, and a comment is no change", async () => {
  const root = folderOf({ "db/README": "" });
  const db = join(root, "db");
  commit(db);
  const compare = async () => {
    const gathered = await gatherRepos(["db"], [], { home: root, cwd: root });
    const folders = { outFolder: join(root, "out"), cacheFolder: join(root, "cache") };
    const rest = { config: {}, settingsFiles: [], companions: new Map(), workers: 1 };
    return runDiff({ ...gathered, ...folders, ...rest, baseRef: "HEAD" }, SILENT);
  };
  await expect(compare()).rejects.toThrow("No source files to read");

  writeFiles(db, { "a.sql": "CREATE TABLE dbo.[a[b]](c){0}] (Id int)" });
  git(db, "add", ".");
  const added = await compare();
  expect(added.changes.filter(({ kind }) => kind !== "file").map(({ change, kind }) => [change, kind])).toEqual([
    ["added", "table"],
  ]);
  const finding = {
    ...added.changes[0],
    name: "[a](b){0}",
    message: "Unused.",
    rule: "unused_table",
    fingerprint: "f",
  };
  const findings = {
    new: [
      { ...finding, severity: "warning", status: "open" },
      { ...finding, severity: "warning", status: "dismissed" },
    ],
  };
  const log = diffSarif({ ...added, findings }, { version: "1", roots: new Map([["db", ""]]) });
  expect(resultsOf(log)).toEqual(["unused_table warning a.sql 1"]);
  expect(log.runs[0].results[0].message.text).toBe(String.raw`\[a\](b){{0}}: Unused.`);

  commit(db, { "a.sql": SCRIPT });
  writeFiles(db, { "a.sql": `-- A comment.\n${SCRIPT}` });
  expect(await compare()).toMatchObject({ complete: true, changes: [], findings: { new: [], resolved: [] } });
  expect(readdirSync(root).toSorted()).toEqual(["cache", "db"]);
});

test("two snapshots are compared, and only a gate that was asked for fails", async () => {
  const base = await publishEstate({ "db/schema.sql": SCRIPT });
  const head = await publishEstate({ "db/schema.sql": SCRIPT.replace("VALUES (1)", "VALUES (2)") });
  const passed = throughline(base, base, head, "--fail-on", "contracts,incomplete");
  expect(passed.status, passed.stderr).toBe(0);
  expect(passed.stdout).toContain("dbo.Order_Save");
  expect(passed.stdout).not.toContain("dbo.User_Read");
  const failed = throughline(base, base, head, "--fail-on", "changes", "--format", "sarif");
  expect([failed.status, resultsOf(JSON.parse(failed.stdout))]).toEqual([1, []]);
  const misused = throughline(base, base, head, "--fail-on", "contract");
  expect([misused.status, misused.stdout]).toEqual([2, ""]);
  expect(misused.stderr).toContain("The gates are contracts,");
});

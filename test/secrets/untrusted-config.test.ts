import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { runCompiled } from "../support/compiled.ts";
import { commit, folderOf, git } from "../support/folders.ts";

const config = (...repos) => ({ "throughline.json": JSON.stringify({ repos }) });
const reading = (name) => ({ "a.sql": `CREATE PROCEDURE dbo.${name} AS SELECT Id FROM dbo.Pet` });

/** A branch whose configuration adds a folder, a link and a URL that lead out of the estate, and a folder of its own. */
function pullRequest() {
  const root = folderOf();
  const [app, hidden] = [join(root, "app"), join(root, "hidden")];
  commit(join(root, "reports"), reading("Report"));
  commit(hidden, reading("Private"));
  const base = commit(app, { "db/a.sql": "CREATE TABLE dbo.Pet (Id int)", ...config("db", "../reports") });
  git(app, "update-ref", "refs/remotes/origin/main", base);
  git(app, "checkout", "-b", "change");
  commit(join(root, "linked"), reading("Private"));
  symlinkSync(join(root, "linked"), join(app, "link"), "junction");
  const outside = ["../hidden", "link", { name: "cloned", url: pathToFileURL(hidden).href }];
  commit(app, {
    "db/a.sql": "CREATE TABLE dbo.Pet (Id int, Name text)",
    "jobs/a.sql": reading("Job")["a.sql"],
    ...config("db", "jobs", "../reports", ...outside),
  });
  return app;
}

test("a diff reads no repository outside the checkout that only the change's configuration names", async () => {
  const { status, stdout, stderr } = await runCompiled(pullRequest(), ["diff", "--base", "main", "--json"]);
  expect(status, stderr).toBe(0);
  const { head, notes } = JSON.parse(stdout);
  expect(head.repos.map(({ name }) => name)).toEqual(["db", "jobs", "reports"]);
  expect(notes.filter((note) => note.includes("was not read"))).toHaveLength(3);
  expect(stdout).not.toContain("Private");
});

test("a build in a pull request's job refuses them, unless folders are given", async () => {
  const [app, job] = [pullRequest(), { GITHUB_BASE_REF: "main" }];
  const refused = await runCompiled(app, ["build", "--graph-only"], job);
  expect(refused.status).toBe(2);
  expect(refused.stderr).toMatch(/names what origin\/main does not: \.\.\/hidden, link, file:.*hidden\.\n/);
  const given = await runCompiled(app, ["build", "db", "--graph-only", "--json"], job);
  expect(JSON.parse(given.stdout).repos.map(({ name }) => name)).toEqual(["db"]);
});

test.each([
  { graphify: { command: "touch ran" } },
  { vectors: { url: "http://127.0.0.1" } },
  { docs: { rerank: { url: "http://127.0.0.1" } } },
  { out: "../elsewhere" },
])("no setting names a program, an endpoint or a place to write: %j", async (settings) => {
  const app = folderOf({ ...reading("Job"), "throughline.json": JSON.stringify(settings) });
  const { status, stderr } = await runCompiled(app, ["build"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("unknown key")]);
});

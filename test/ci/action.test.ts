import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { commit, folderOf, git } from "../support/folders.ts";
import { serverWith } from "../support/servers.ts";
import { commentsApi, jobEnvironments, pullEvent, SELF, TOKEN } from "./comments-api.ts";
import { runAction } from "./run-action.ts";

const MARKER = "<!-- throughline:diff -->";
const procedure = (body) => ({ "pets.sql": `CREATE PROCEDURE dbo.Pet_Read AS ${body}\n` });

/** The repository `api` with `files` on main, the stand-in for its comments, and the means to run a job for it. */
async function hostedRepo(files, comments = []) {
  const origin = join(folderOf(), "api");
  commit(origin, files);
  const api = await commentsApi(comments);
  const caches = [];
  const run = (event, checkOut, inputs) => {
    const root = folderOf({ event });
    const workspace = join(root, "api");
    checkOut(root, workspace);
    const env = jobEnvironments(api.url, join(root, "event")).github;
    return runAction({ workspace, env, token: TOKEN, inputs, caches });
  };
  const clone = (root, ...flags) => git(root, "clone", ...flags, pathToFileURL(origin).href);
  return {
    origin,
    api,
    caches,
    nightly: () => run("{}", (root) => clone(root), { command: "nightly" }),
    /** Pushes `changes` to the pull request, and runs on its merge commit, as actions/checkout leaves it. */
    push: (changes, { inputs = {}, checkOut = "merge" } = {}) => {
      git(origin, "checkout", ...(git(origin, "branch", "--list", "change") ? [] : ["-b"]), "change");
      const head = commit(origin, changes);
      git(origin, "checkout", "main");
      const prepare = (root, workspace) => {
        clone(root, ...(checkOut === "shallow" ? ["--depth=1", "--branch=change"] : []));
        git(workspace, "checkout", "--detach");
        if (checkOut === "merge") git(workspace, "merge", "--no-ff", "--message=Merge", head);
      };
      return run(pullEvent(head), prepare, inputs);
    },
  };
}

describe("the Action", () => {
  it("needs no configuration, keeps one comment, and writes the summary and SARIF", async () => {
    const remark = { author: "author-b", body: `${MARKER}\nA copy` };
    const { api, push } = await hostedRepo(procedure("SELECT 1"), [{ ...remark }]);
    const first = await push(procedure("SELECT 2"));
    expect(first.code, first.log).toBe(0);
    expect(first.installs).toBe(`ci ${first.actionPath}\n`);
    expect(first.summary).toContain("dbo.Pet_Read");
    expect(api.comments).toEqual([remark, { author: SELF, body: `${MARKER}\n${first.summary.trimEnd()}` }]);
    expect(readFileSync(first.outputs.report, "utf8")).toBe(first.summary);
    expect(JSON.parse(readFileSync(first.outputs.sarif, "utf8")).version).toBe("2.1.0");

    const second = await push({}, { checkOut: "shallow" });
    expect(second.code).toBe(2);
    expect(second.log).toContain('Give actions/checkout "fetch-depth: 0".');
    expect(api.writes).toEqual(["POST 2", "PATCH 2"]);
    expect(api.comments[1].body).toContain("could not compare this change");
    expect(api.comments[1].body).not.toContain("dbo.Pet_Read");
  });

  it("passes on a fork with the summary alone, reading the folders that the base branch configures", async () => {
    const { api, push } = await hostedRepo({
      "ci/estate.json": '{ "repos": [{ "name": "sales", "folder": "../db" }] }',
      "db/pets.sql": "CREATE PROCEDURE dbo.Pet_Read AS SELECT 1",
    });
    api.faults.push(403);
    const changes = {
      "db/pets.sql": "CREATE PROCEDURE dbo.Pet_Read AS SELECT 2",
      "elsewhere.sql": "CREATE PROCEDURE dbo.Outside AS SELECT 1",
    };
    const { code, log, summary } = await push(changes, { inputs: { config: "ci/estate.json" } });
    expect(code, log).toBe(0);
    expect(log).toContain("::warning title=throughline::The token may not comment");
    expect(summary).toContain("sales/pets.sql");
    expect(summary).not.toContain("Outside");
    expect(api.comments).toEqual([]);
  });

  it("takes the other repositories from the nightly, and fails the gate after commenting", async () => {
    const web = join(folderOf(), "web");
    commit(web, { "pets.ts": 'export const loadPets = () => fetch("/pets");\n' });
    const repos = [".", { url: pathToFileURL(web).href }];
    const { origin, api, caches, nightly, push } = await hostedRepo({
      ...serverWith("Api", "GET /pets"),
      "throughline.json": JSON.stringify({ repos }),
    });
    const night = await nightly();
    expect(night.code, night.log).toBe(0);
    expect(existsSync(join(night.outputs.site, "index.html"))).toBe(true);
    expect(night.summary).not.toBe("");
    expect(JSON.parse(git(origin, "show", "throughline-state:trend.json")).points).toHaveLength(1);

    commit(web, { "pets.ts": "export const addedSince = () => 1;\n" });
    const hiding = { "throughline.json": JSON.stringify({ repos: ["."], exclude: ["Api"] }) };
    const pull = await push(
      { ...serverWith("Api", "GET /animals"), ...hiding },
      { inputs: { "fail-on": "contracts" } },
    );
    expect(pull.code, pull.log).toBe(1);
    expect(api.comments).toHaveLength(1);
    for (const text of ["GET /pets", "web/pets.ts", "made with those of the base branch"]) {
      expect(api.comments[0].body).toContain(text);
    }
    expect(caches).toHaveLength(1);

    // The trend outlives the cache.
    caches.length = 0;
    expect((await nightly()).code).toBe(0);
    expect(JSON.parse(git(origin, "show", "throughline-state:trend.json")).points).toHaveLength(2);
  });

  it("pairs a companion branch, and names a repository or a site that cannot be had", async () => {
    const db = join(folderOf(), "db");
    commit(db, procedure("SELECT 1"));
    git(db, "checkout", "-b", "companion");
    commit(db, procedure("SELECT 2"));
    git(db, "checkout", "main");
    const repos = [db, join(db, "../lost")].map((folder) => ({ url: pathToFileURL(folder).href }));
    const { api, push } = await hostedRepo({ "throughline.json": JSON.stringify({ repos }) });
    const inputs = { with: "db=companion\n", pull: `${api.url}/site/`, "comment-token": "", "fail-on": "incomplete" };
    const { code, log, summary } = await push({}, { inputs });
    expect(code, log).toBe(1);
    expect(log).toContain("::warning title=throughline::The published snapshot could not be fetched");
    for (const text of ["dbo.Pet_Read", "lost"]) expect(summary).toContain(text);
    expect(api.writes).toEqual([]);
  });

  it("does not report on a checkout of the base as if nothing had changed", async () => {
    const { api, push } = await hostedRepo(procedure("SELECT 1"));
    const { code, log } = await push(procedure("SELECT 2"), { checkOut: "base" });
    expect(code).toBe(2);
    expect(log).toContain("does not hold the pull request's newest commit");
    expect(api.comments[0].body).toContain("could not compare this change");
  });

  it("takes an input as text, and names a configuration that the base branch lacks", async () => {
    const { push } = await hostedRepo(procedure("SELECT 1"));
    const config = 'my "estate" $(echo expanded).json';
    const { code, log } = await push({}, { inputs: { config } });
    expect(code).toBe(2);
    expect(log).toContain(`The base branch has no ${config}.`);
  });
});

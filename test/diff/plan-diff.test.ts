import { renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { gatherRepos } from "../../pipeline/diff/gather-repos.ts";
import { planDiff } from "../../pipeline/diff/plan-diff.ts";
import { publish } from "../../pipeline/publish/publish.ts";
import { cloneRepo } from "../../pipeline/sources/clone-repo.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";

const urlOf = (...path) => pathToFileURL(join(...path)).href;

function repoAt(root, name) {
  writeFiles(root, { [`${name}/${name}.ts`]: "" });
  return { folder: join(root, name), first: commit(join(root, name)) };
}

async function plan(root, dirs, { repos = [], base = "main", companions = {}, cwd = root, settingsFiles = [] } = {}) {
  const { pairs, ...rest } = await planDiff({
    ...(await gatherRepos(dirs, repos, { home: root, cwd })),
    baseRef: base,
    companions: new Map(Object.entries(companions)),
    settingsFiles,
    outFolder: join(root, "out"),
    cacheFolder: join(root, "cache"),
  });
  return { pairs: Object.fromEntries(pairs.map((it) => [it.name, [it.base ?? "disk", it.head ?? "disk"]])), ...rest };
}

function publishCommits(root, commits) {
  const repos = Object.entries(commits).map(([name, id]) => ({ name, commit: id }));
  return publish(join(root, "out"), {
    facts: { repos, configDigest: "", stages: [], rows: {} },
    fill: async () => {},
    record: () => ({ version: "", finishedAt: "", folders: {}, milliseconds: {} }),
  });
}

test("the base is the merge base, and a repository without the ref stays as it is", async () => {
  const root = folderOf({ "plain/a.ts": "" });
  const api = repoAt(root, "api");
  commit(api.folder, { "later.ts": "" });
  git(api.folder, "checkout", "-b", "topic", api.first);
  commit(api.folder, { "topic.ts": "" });
  git(repoAt(root, "web").folder, "branch", "--move", "trunk");
  expect(await plan(root, ["api", "web", "plain"])).toEqual({
    pairs: { api: [api.first, "disk"], plain: ["disk", "disk"], web: ["disk", "disk"] },
    missingRepos: [],
    notes: [
      "plain has no git history, so it stays as it is on both sides.",
      "web has no ref main, so it stays as it is on both sides.",
    ],
  });
  expect((await plan(root, ["api"], { base: "HEAD~1" })).pairs).toEqual({ api: [api.first, "disk"] });
  await expect(plan(root, ["api", "web"], { base: "mian" })).rejects.toThrow("no merge base with mian in api, web");
});

test("a shallow clone is refused, and the command in its message repairs it", async () => {
  const root = folderOf();
  const origin = repoAt(root, "origin");
  git(origin.folder, "checkout", "-b", "topic");
  commit(origin.folder, { "topic.ts": "" });
  git(root, "clone", "--depth=1", urlOf(origin.folder), "api");
  repoAt(root, "web");
  const error = await plan(root, ["api", "web"]).catch((it) => it);
  expect(error.message).toBe("api is a shallow clone, without the history that leads to main.");
  expect(error.fix).toContain("fetch-depth: 0");
  git(
    join(root, "api"),
    ...error.fix
      .match(/`git (.*?)`/)[1]
      .replaceAll('"', "")
      .split(" "),
  );
  expect((await plan(root, ["api"])).pairs).toEqual({ api: [origin.first, "disk"] });
});

test("the others come at the snapshot's commits, from the nightly's cache if their server is down", async () => {
  const root = folderOf();
  const [api, web] = [repoAt(root, "Shop.Api"), repoAt(root, "web")];
  const newest = commit(web.folder, { "later.ts": "" });
  git(root, "clone", urlOf(api.folder), "s");
  const repos = [{ name: "api", url: urlOf(api.folder) }, { url: urlOf(web.folder) }];
  expect(await plan(root, ["s"], { repos })).toMatchObject({
    pairs: { api: [api.first, "disk"], web: [newest, newest] },
    notes: [expect.stringContaining("read at their ref")],
  });

  await publishCommits(root, { api: api.first, web: "1".repeat(40) });
  expect(await plan(root, ["s"], { repos })).toMatchObject({
    pairs: { web: [newest, newest] },
    notes: [expect.stringContaining("web no longer has the snapshot's commit 1111111111")],
  });

  const night = folderOf();
  await publishCommits(night, { api: api.first, web: web.first });
  await cloneRepo(urlOf(web.folder), "HEAD", join(night, "cache"));
  renameSync(web.folder, `${web.folder}-gone`);
  expect(await plan(night, [], { repos, cwd: join(root, "s") })).toEqual({
    pairs: { api: [api.first, "disk"], web: [web.first, web.first] },
    missingRepos: [],
    notes: [],
  });
});

test("a companion branch is compared with its own merge base", async () => {
  const root = folderOf();
  const [api, web] = [repoAt(root, "api"), repoAt(root, "web")];
  await publishCommits(root, { api: api.first, web: web.first });
  const fork = commit(web.folder, { "merged.ts": "" });
  git(web.folder, "checkout", "-b", "topic");
  const topic = commit(web.folder, { "topic.ts": "" });
  git(web.folder, "checkout", "main");
  commit(web.folder, { "later.ts": "" });
  for (const repos of [[{ url: urlOf(web.folder) }], ["web"]]) {
    expect(await plan(root, ["api"], { repos, companions: { web: "topic" } })).toEqual({
      pairs: { api: [api.first, "disk"], web: [fork, topic] },
      missingRepos: [],
      notes: [`web is paired with topic (${topic.slice(0, 10)}).`],
    });
  }
  const misspelt = await plan(root, ["api"], { repos: [{ url: urlOf(web.folder) }], companions: { web: "topc" } });
  expect(misspelt.missingRepos).toEqual(["web"]);
  await expect(plan(root, ["api"], { companions: { app: "topic" } })).rejects.toThrow("not a repository of the estate");
});

test("every repository that cannot be had is named, without its credential", async () => {
  const root = folderOf();
  const api = repoAt(root, "api");
  await publishCommits(root, { api: api.first, dropped: null });
  const repos = ["api", "../nowhere/db", { url: urlOf(root, "web").replace("//", "//user:secret@") }];
  const { pairs, missingRepos, notes } = await plan(root, ["api"], { repos });
  expect(Object.keys(pairs)).toEqual(["api"]);
  expect(missingRepos).toEqual(["db", "dropped", "web"]);
  expect(notes.map((note) => note.match(/^\w+/)[0])).toEqual(missingRepos);
  expect(notes.join()).not.toContain("secret");
});

test("a change to the configuration is pointed out", async () => {
  const root = folderOf();
  const { folder } = repoAt(root, "api");
  commit(folder, { "throughline.json": "{}" });
  const settingsFiles = [join(folder, "throughline.json")];
  expect((await plan(root, ["api"], { settingsFiles })).notes).toEqual([]);
  writeFiles(folder, { "throughline.json": '{ "exclude": ["**"] }' });
  expect((await plan(root, ["api"], { settingsFiles })).notes).toEqual([
    "The change edits api/throughline.json. Both sides were read with the edited file.",
  ]);
});

test("a ref or a URL never becomes an option or a refspec", async () => {
  const root = folderOf();
  const repos = [{ name: "web", url: urlOf(repoAt(root, "api").folder) }];
  for (const ref of ["--output=x", "-h", "main:refs/heads/x", "+main", "a b", ""]) {
    await expect(plan(root, ["api"], { base: ref })).rejects.toThrow("is not a git ref");
    await expect(plan(root, ["api"], { repos, companions: { web: ref } })).rejects.toThrow("is not a git ref");
  }
  await expect(plan(root, ["api"], { repos: [{ url: "--upload-pack=x" }] })).rejects.toThrow("is not a git URL");
});

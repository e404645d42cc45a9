import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { listFiles } from "../../pipeline/publish/list-files.ts";
import { cloneRepo } from "../../pipeline/sources/clone-repo.ts";
import { fetchCommit } from "../../pipeline/sources/fetch-commit.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";
import { callTool, stdioClient } from "../support/mcp.ts";
import { aboutToChange, build, coldOf, expectRecovery, jsonAt, TRACE, versionOf } from "./pet-estate.ts";
import { resident } from "./processes.ts";

const { run, stop } = resident();
afterAll(stop);

const cut = (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1);
const flipped = (bytes: Buffer) => bytes.map((byte, at) => (at === bytes.length >> 1 ? byte ^ 1 : byte));
const zeroed = (bytes: Buffer) => bytes.fill(0);

function spoil(file: string, how: (bytes: Buffer) => Uint8Array) {
  chmodSync(file, 0o644);
  writeFileSync(file, how(readFileSync(file)));
}

test("whatever befalls every file of the cache and the site, a build gives the cold bytes", async () => {
  const root = await aboutToChange(run);
  for (const [index, how] of [cut, flipped, zeroed].entries()) {
    const paths = (await listFiles(join(root, "out"))).filter((path) => /^(cache\/.*\/|site\/)/.test(path));
    expect(new Set(paths.map((path) => /^cache\/\w+|^site/.exec(path)![0])).size).toBe(5);
    for (const path of paths) spoil(join(root, "out", path), how);
    writeFiles(root, versionOf(index + 1));
    await expectRecovery(run, root, index + 1);
  }
});

test("`verify` names each damaged file, every host refuses the snapshot by name, and a build mends it", async () => {
  const root = await aboutToChange(run);
  const [old, digest] = [(await coldOf(run, 0)).digest, await build(run, root)];
  const verify = async (...args: string[]) => {
    const { status, stdout } = await run(root, "verify", "--out", "out", "--json", ...args);
    return { status, ...(stdout && JSON.parse(stdout)) };
  };
  const files = readdirSync(join(root, "out/snapshots", digest), { recursive: true, withFileTypes: true });
  const snapshots = [
    { snapshot: digest, published: true, whole: true, files: files.filter((it) => it.isFile()).length, withheld: [] },
  ];
  expect(await verify()).toEqual({ status: 0, format: 1, whole: true, snapshots, damaged: [] });

  spoil(join(root, "out/snapshots", old, "manifest.json"), flipped);
  const inOld = { path: `snapshots/${old}/manifest.json`, fault: "does not match the snapshot's name" };
  expect(await verify()).toMatchObject({ status: 0 });
  expect(await verify(old.slice(0, 8))).toMatchObject({ status: 1, damaged: [inOld] });
  expect([await verify("zz"), await verify("--out", "nowhere")]).toEqual([{ status: 2 }, { status: 2 }]);

  const folder = join(root, "out/snapshots", digest);
  spoil(join(folder, "symbols.parquet"), flipped);
  spoil(join(folder, "twins.parquet"), (bytes) => bytes.subarray(0, 7));
  rmSync(join(folder, "map/meta.json"));
  expect(await verify("--all")).toMatchObject({
    status: 1,
    whole: false,
    damaged: [
      { path: `snapshots/${digest}/map/meta.json`, fault: "is missing" },
      { path: `snapshots/${digest}/symbols.parquet`, fault: "does not match its hash" },
      { path: `snapshots/${digest}/twins.parquet`, fault: expect.stringMatching(/^has 7 bytes, not \d+$/) },
      inOld,
    ],
  });
  expect((await run(root, "verify", "--out", "out")).stdout).toContain(`${digest}/map/meta.json is missing.`);

  const named = new RegExp(`damaged: (symbols.parquet|map/meta.json) .*\\(snapshot ${digest.slice(0, 12)}\\)`);
  const commands = [
    ["trace", "Keeper"],
    ["sql", "FROM symbols"],
    ["sql", "FROM files"],
    ["export", "references"],
    ["site"],
  ];
  for (const args of commands) {
    expect(await run(root, ...args, "--out", "out")).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(named),
    });
  }
  expect((await run(root, "diff", "out", "out")).stderr).toMatch(named);
  expect((await run(root, "pull", "out", "--out", "copy")).stderr).toMatch(/refused: (map\/meta.json|symbols.parquet)/);
  const client = await stdioClient(join(root, "out"));
  expect(await callTool(client, "trace", { anchor: "Keeper" })).toMatchObject({
    isError: true,
    text: expect.stringMatching(named),
  });

  rmSync(join(root, "out/snapshots", old), { recursive: true });
  await expectRecovery(run, root, 1);
  expect(await callTool(client, "trace", { anchor: "Keeper" })).toMatchObject({ isError: false });

  // What a site leaves out is no damage.
  await run(root, "pull", "out/site", "--out", "copy");
  expect(await verify("--out", "copy")).toMatchObject({ status: 0, snapshots: [{ withheld: { length: 4 } }] });
});

test("a damaged latest.json is refused by name, and the next build still knows the state folder", async () => {
  const root = await aboutToChange(run, "--state", "kept");
  await run(root, "tokens", "issue", "--developer", "dev-a", "--out", "out");
  spoil(join(root, "out/latest.json"), cut);
  expect(await run(root, ...TRACE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("latest.json is not JSON"),
  });
  expect(await run(root, "verify", "--out", "out")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("latest.json is not JSON"),
  });
  expect((await run(root, "tokens", "list", "--out", "out")).stdout).toContain("dev-a");
  await expectRecovery(run, root, 1);
  expect(jsonAt(root, "out/latest.json").run.state).toBe(join(root, "kept"));
});

test("a damaged clone is fetched afresh, and the repository that holds the cache is never touched", async () => {
  const [remote, holder] = [folderOf(), folderOf()];
  commit(remote, { "gone.sql": "SELECT 0" });
  const own = commit(holder, { "mine.txt": "mine" });
  const [url, cache] = [pathToFileURL(remote).href, join(holder, "cache")];
  const clone = await cloneRepo(url, "main", cache);
  const sound = folderOf();
  cpSync(clone, sound, { recursive: true });
  rmSync(join(remote, "gone.sql"));
  const head = commit(remote, { "a.sql": "SELECT 1" });

  const spoilAll = async (part: RegExp) => {
    rmSync(clone, { recursive: true });
    cpSync(sound, clone, { recursive: true });
    const paths = (await listFiles(join(clone, ".git"))).filter((path) => part.test(path));
    expect(paths).not.toEqual([]);
    for (const path of paths) spoil(join(clone, ".git", path), zeroed);
  };
  for (const part of [/^HEAD/, /^config/, /^index/, /^refs/, /^objects/]) {
    await spoilAll(part);
    await cloneRepo(url, "main", cache);
    expect([readdirSync(clone), git(clone, "log", "--format=%H").split("\n")]).toEqual([
      [".git", "a.sql"],
      [head, expect.any(String)],
    ]);
  }
  await spoilAll(/^HEAD/);
  expect((await fetchCommit({ url, ref: "main" }, "main", cache)).commit).toBe(head);
  expect(git(holder, "for-each-ref", "--format=%(refname) %(objectname)")).toBe(`refs/heads/main ${own}`);
  expect(readdirSync(holder)).toEqual([".git", "cache", "mine.txt"]);
});

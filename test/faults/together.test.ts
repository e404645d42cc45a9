import { readdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { folderOf, writeFiles } from "../support/folders.ts";
import { callTool, spawnedClient } from "../support/mcp.ts";
import { send } from "../support/request.ts";
import {
  aboutToChange,
  BUILD,
  build,
  coldOf,
  expectRecovery,
  expectWhole,
  litterIn,
  TRACE,
  versionOf,
} from "./pet-estate.ts";
import { resident, start } from "./processes.ts";

const { run, stop } = resident();
afterAll(stop);

test("a second build is refused while the first lives, and one into another folder shares its cache", async () => {
  const root = await aboutToChange(run);
  const first = start(root, BUILD, { holds: [{ at: "^rename out/cache/facts/" }] });
  await first.held();
  expect(await run(root, ...BUILD)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`process ${first.pid}`),
  });
  expect(await build(run, root, "--out", "other", "--cache", "out/cache")).toBe((await coldOf(run, 1)).digest);
  // The first one's draft is not taken for litter.
  expect(litterIn(root).filter((path) => path.endsWith(".draft"))).toHaveLength(1);
  expect((await first.release()).status).toBe(0);
  await expectWhole(run, root, [1]);
  expect(litterIn(root)).toEqual([]);
});

test("of two builds that start together, at least one publishes, and none fails in another way", async () => {
  const root = folderOf(versionOf(0));
  const ended = await Promise.all([start(root, BUILD).ended, start(root, BUILD).ended]);
  const outcomes = ended.map(({ status, stderr }) =>
    status === 0 ? "built" : stderr.includes("Another build") || stderr,
  );
  expect(outcomes).toContain("built");
  expect(outcomes.filter((it) => it !== "built" && it !== true)).toEqual([]);
  await expectWhole(run, root, [0]);
});

test.skipIf(process.platform !== "linux")("a lock is judged by its process, not by its number or its age", async () => {
  const root = await aboutToChange(run);
  const holder = start(root, BUILD, { holds: [{ at: "^readFile out/.staging/" }] });
  await holder.held();
  const [name] = readdirSync(join(root, "out/.lock"));
  const lockOf = (file: string) => join(root, "out/.lock", file);
  // As after a night with the lid shut.
  utimesSync(lockOf(name), 0, 0);
  expect((await run(root, ...BUILD)).stderr).toContain("Another build");
  await holder.kill();
  const reused = lockOf(name.replace(/^\d+/, String(process.pid)));
  renameSync(lockOf(name), reused);
  utimesSync(reused, new Date(), new Date());
  await expectRecovery(run, root, 1);
});

test("a build that has lost its lock publishes nothing", async () => {
  const root = await aboutToChange(run);
  const ousted = start(root, BUILD, { holds: [{ at: "^rename out/cache/bound/" }] });
  await ousted.held();
  rmSync(join(root, "out/.lock"), { recursive: true });
  writeFiles(root, versionOf(2));
  await build(run, root);
  expect(await ousted.release()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no longer holds the lock"),
  });
  await expectWhole(run, root, [2]);
});

test("commands and servers give whole answers across a publish, and when their snapshot is cleaned up", async () => {
  const root = await aboutToChange(run);
  const midway = { holds: [{ at: "^readFile out/snapshots/.*parquet" }] };
  const [early, late, sql, exporter] = [
    TRACE,
    TRACE,
    ["sql", "SELECT name FROM symbols", "--out", "out"],
    ["export", "references", "--out", "out"],
  ].map((args) => start(root, args, midway));
  await Promise.all([early, late, sql, exporter].map((it) => it.held()));
  const agent = await spawnedClient(join(root, "out"));
  const server = start(root, ["serve", "--out", "out", "--port", "0"]);
  const url = (await server.says("stdout", /http\S+\n/)).trim();
  const shown = async () => {
    const [page, data] = await Promise.all([send(url, "/"), send(url, "/data/site.json")]);
    expect([page.status, data.status]).toEqual([200, 200]);
    return JSON.parse(data.body).digest;
  };

  // The worst moment for a site: its folder has no name.
  const swapping = start(root, BUILD, { holds: [{ at: "^rename out/.site-next " }] });
  await swapping.held();
  expect(await shown()).toBe((await coldOf(run, 0)).digest);
  expect((await early.release()).stdout).toBe((await coldOf(run, 0)).answer);
  await swapping.release();
  expect(await shown()).toBe((await coldOf(run, 1)).digest);

  const colds = [];
  for (const version of [1, 2, 3, 4]) colds.push(await coldOf(run, version));
  let isBuilding = true;
  const building = (async () => {
    for (const version of [2, 3, 4]) {
      writeFiles(root, versionOf(version));
      await build(run, root);
    }
  })().finally(() => (isBuilding = false));
  let version = 1;
  for (let isLast = false; !isLast;) {
    isLast = !isBuilding;
    const { text, isError } = await callTool(agent, "trace", { anchor: "MainController" });
    const now = Number(/get_pets_v(\d)/.exec(text)?.[1]);
    expect([isError, now >= version, text]).toEqual([
      false,
      true,
      expect.stringContaining(colds[now - 1].digest.slice(0, 12)),
    ]);
    expect(colds.map(({ digest }) => digest)).toContain(await shown());
    version = now;
  }
  await building;
  expect(version).toBe(4);

  expect(readdirSync(join(root, "out/snapshots"))).not.toContain((await coldOf(run, 0)).digest);
  expect((await late.release()).stdout).toBe(colds[3].answer);
  expect((await sql.release()).stdout).toContain("dbo.get_pets_v4");
  expect(await exporter.release()).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("Newer builds removed"),
  });
});

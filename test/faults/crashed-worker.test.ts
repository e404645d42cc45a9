import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { folderOf } from "../support/folders.ts";
import { BUILD, coldOf, expectRecovery, TRACE, versionOf } from "./pet-estate.ts";
import { resident, start } from "./processes.ts";

const { run, stop } = resident();
afterAll(stop);

async function buildCrashing(by: string, times: number) {
  const [root, count] = [folderOf(versionOf(0)), join(folderOf(), "crashes")];
  const { status, stdout, stderr } = await start(root, BUILD, { crash: { on: "Keeper", by, times, count } }).ended;
  expect(status, stderr).toBe(0);
  return { root, summary: JSON.parse(stdout), crashes: readFileSync(count).length };
}

test("a thread that runs out of memory once costs nothing", async () => {
  const { summary, crashes } = await buildCrashing("memory", 1);
  expect([crashes, summary.snapshot]).toEqual([1, (await coldOf(run, 0)).digest]);
});

test("a file that ends its thread twice is named in a degraded snapshot, of which nothing is cached", async () => {
  const { root, summary, crashes } = await buildCrashing("exit", 9);
  expect([crashes, summary.degraded]).toEqual([2, true]);
  const { rows } = JSON.parse(
    (await run(root, "sql", "SELECT path, code FROM diagnostics", "--out", "out", "--json")).stdout,
  );
  expect(rows).toEqual([{ path: "Keeper.cs", code: "extractor_failed" }]);
  const { stdout } = await run(root, ...TRACE);
  expect(stdout).toContain("Some csharp files are missing. The worker thread stopped");
  expect(stdout).toContain("dbo.get_pets_v0");
  await expectRecovery(run, root, 0);
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { BIN } from "../support/compiled.ts";
import { commit, folderOf, writeFiles } from "../support/folders.ts";

function start(cwd: string, ...args: string[]) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  const reader = (input) => {
    const lines = createInterface({ input })[Symbol.asyncIterator]();
    return async (wanted: RegExp) => {
      for (let line = await lines.next(); !line.done; line = await lines.next())
        if (wanted.test(line.value)) return line.value;
      throw new Error(`No line matched ${wanted}.`);
    };
  };
  return { child, exit: once(child, "exit"), out: reader(child.stdout), err: reader(child.stderr) };
}

test("--every outlives a failed run, stops on a signal, and leaves a folder that can be pulled", async () => {
  const root = folderOf();
  commit(join(root, "away"), { "Vet.sql": "CREATE TABLE dbo.Vet (Id int);" });
  const config = { repos: [{ url: pathToFileURL(join(root, "db")).href }], nightly: { maxAgeDays: 1e-9 } };
  writeFiles(root, { "throughline.json": JSON.stringify(config) });

  const { child, exit, out, err } = start(root, "nightly", "--every", "1s", "--graph-only", "--json");
  await err(/^error: Could not fetch/);
  renameSync(join(root, "away"), join(root, "db"));
  const [first, second] = [JSON.parse(await out(/./)), JSON.parse(await out(/./))];
  expect([first.built, second.built]).toEqual([true, false]);
  child.kill("SIGTERM");
  expect(await exit).toEqual([0, null]);
  expect(readdirSync(join(root, "output/.lock"))).toEqual([]);

  const pulled = start(root, "pull", "output", "--out", "laptop", "--graph-only", "--json");
  expect(JSON.parse(await pulled.out(/./))).toMatchObject({
    snapshot: first.snapshot,
    staleRepos: [{ repo: "db", reason: "not_refreshed" }],
  });
});

test("an interval without a unit is refused", async () => {
  const { exit, err } = start(folderOf(), "nightly", "--every", "6");
  await err(/such as 6h/);
  expect(await exit).toEqual([2, null]);
});

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { folderOf } from "../support/folders.ts";

const BENCH = fileURLToPath(new URL("../../scripts/bench/build.ts", import.meta.url));

/** Fails on a folder that it has seen, and holds 200 MB in a child. */
const PEER = `const [, , folder] = process.argv;
if (folder === "child") {
  const held = Buffer.alloc(200e6, 1);
  setTimeout(() => held.length, 400);
} else {
  if (process.env.CODEGRAPH_TELEMETRY !== "0") process.exit(1);
  require("node:fs").mkdirSync(folder + "/index");
  require("node:child_process").execFileSync(process.execPath, [__filename, "child"]);
}`;

it("benchmarks in turn with a peer, which gets a fresh copy and whose children's memory counts", () => {
  const [estate, cwd] = [folderOf({ "a.sql": "CREATE TABLE dbo.A (Id int)" }), folderOf({ "the peer.cjs": PEER })];
  const flags = ["--peer", `"${process.execPath}" "the peer.cjs" {}`, "--runs", "2", "--graph-only", "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, [BENCH, estate, ...flags], { cwd, encoding: "utf8" });
  expect(stderr.match(/^\w+/gm), stderr).toEqual(["build", "peer", "build", "peer"]);
  const { machine, results } = JSON.parse(stdout);
  const [peer, ours] = results[0].rows;
  expect(machine.node).toBe(process.version);
  expect(peer.peakBytes).toBeGreaterThan(200e6);
  expect(ours.seconds).toBe((ours.runs[0].seconds + ours.runs[1].seconds) / 2);
  expect(ours.ratio).toEqual({
    to: "peer",
    time: ours.seconds / peer.seconds,
    memory: ours.peakBytes / peer.peakBytes,
  });
  expect(Object.keys(ours.stages)).toEqual(expect.arrayContaining(["read", "extract", "merge", "enrich", "write"]));
  expect(readdirSync(estate)).toEqual(["a.sql"]);
});

import { spawnSync } from "node:child_process";
import { closeSync, cpSync, existsSync, openSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { buildOrReuse } from "../../pipeline/cli/build-or-reuse.ts";
import { readBundle, writeBundle } from "../../pipeline/shards/bundle-file.ts";
import { extractShard } from "../../pipeline/shards/extract-shard.ts";
import { findBundles } from "../../pipeline/shards/find-bundles.ts";
import { planShards } from "../../pipeline/shards/plan-shards.ts";
import { planText } from "../../pipeline/shards/plan-text.ts";
import { readPlan } from "../../pipeline/shards/read-plan.ts";
import { withBundles } from "../../pipeline/shards/with-bundles.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { readVersion } from "../../pipeline/sources/read-version.ts";
import { BIN } from "../support/compiled.ts";
import { commit, folderOf, writeFiles } from "../support/folders.ts";
import { SMALL_STACK } from "../support/small-stack.ts";

const QUIET = { started() {}, advanced() {}, finished() {} };
const tableOf = (name, columns = 1) =>
  `CREATE TABLE dbo.${name} (${Array.from({ length: columns }, (_, index) => `C${index} int`).join(", ")})`;
const TABLES = Object.fromEntries(["A", "B", "C", "D"].map((name) => [`db/${name}.sql`, tableOf(name)]));

/** A machine: its own checkouts, output folder and cache. */
function machine(files, settings = {}) {
  const home = folderOf(files);
  const folders = { outFolder: join(folderOf(), "out"), cacheFolder: folderOf() };
  return {
    repos: locateRepos(readdirSync(home), home),
    config: {},
    workers: 1,
    graphOnly: true,
    ...folders,
    ...settings,
  };
}

const extractOn = (request, folder, shard, shards, plan?) =>
  extractShard(request, { shard, shards, folder, plan }, QUIET);

const assembleOn = (request, folder, plan?) =>
  withBundles(request, { files: findBundles([folder]), plan }, (given) => buildOrReuse(given, QUIET));

function headerOf(file) {
  const descriptor = openSync(file, "r");
  try {
    return readBundle(descriptor).header;
  } finally {
    closeSync(descriptor);
  }
}

it("gives the same bytes cold, warm, sharded, and with one worker or four", async () => {
  const files = {
    ...SMALL_STACK,
    "api/Broken.cs": "class Broken { void Run( }",
    "api/Page.razor": '@page "/hello"\n<p>@DateTime.Now</p>',
    "db/copy/schema.sql": SMALL_STACK["db/schema.sql"],
  };
  const bytesOf = ({ outFolder }, { snapshot }) => {
    const folder = join(outFolder, "snapshots", snapshot);
    return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]));
  };
  const first = machine(files, { workers: 4 });
  const cold = await buildOrReuse(first, QUIET);
  const [expected, { total }] = [bytesOf(first, cold), cold.jobs];
  expect([cold.degraded, cold.jobs.cached, total > 4]).toEqual([false, 0, true]);

  const warm = machine(files, { cacheFolder: first.cacheFolder });
  const again = await buildOrReuse(warm, QUIET);
  expect([bytesOf(warm, again), again.jobs]).toEqual([expected, { total, cached: total }]);

  // Three shards extract afresh, with one worker each, and the others from a cache. The last count leaves one idle.
  for (const shards of [1, 3, total]) {
    const folder = folderOf();
    const [counts, shared] = [[], machine(files, { cacheFolder: first.cacheFolder })];
    for (let shard = shards; shard >= 1; shard--) {
      counts.unshift((await extractOn(shards === 3 ? machine(files) : shared, folder, shard, shards)).jobs.total);
    }
    const plan = await planShards(machine(files), shards, QUIET);
    expect(plan.shards.map(({ jobs }) => jobs)).toEqual(counts);
    // The copied script is one job.
    expect(counts.reduce((a, b) => a + b)).toBe(total - 1);

    const last = machine(files);
    const assembled = await assembleOn(last, folder, shards === 3 ? plan : undefined);
    expect([bytesOf(last, assembled), assembled.jobs]).toEqual([expected, { total, cached: total }]);
  }
});

it("opens a plan and a bundle of format 1", () => {
  const folder = fileURLToPath(new URL("format-1", import.meta.url));
  const { format, shards, largestJob, ...origin } = readPlan(join(folder, "plan.json"));
  expect([format, shards]).toEqual([1, [{ shard: 1, jobs: 1, cost: largestJob }]]);
  const jobs = [{ id: expect.stringMatching(/^sql /), outcome: "done", bytes: expect.any(Number) }];
  expect(headerOf(join(folder, "shard-1-of-1.bundle"))).toEqual({ ...origin, shard: 1, shards: 1, jobs });
});

describe("plan", () => {
  it("balances by cost and not by count, alike from any folder", async () => {
    const small = Array.from({ length: 30 }, (_, index) => [`db/${index}.sql`, tableOf(`T${index}`, 10)]);
    const files = { ...Object.fromEntries(small), "db/wide.sql": tableOf("Wide", 400) };
    const plan = await planShards(machine(files), 3, QUIET);
    expect(await planShards(machine(files), 3, QUIET)).toEqual(plan);
    expect(plan.shards.map(({ jobs }) => jobs)).toEqual([2, 15, 14]);
    const costs = plan.shards.map(({ cost }) => cost);
    expect(Math.max(...costs) / Math.min(...costs)).toBeLessThan(1.2);
    expect(planText(plan)).not.toContain("gain nothing");
    expect(planText(await planShards(machine(files), 8, QUIET))).toContain("more shards than 4 gain nothing");
  });

  it("stops a shard of other commits or another count before it writes", async () => {
    const request = machine(TABLES);
    const planned = commit(request.repos[0].folder);
    const [plan, folder] = [await planShards(request, 2, QUIET), folderOf()];
    await expect(extractOn(request, folder, 1, 3, plan)).rejects.toThrow("count of shards is 2, and this is shard 1/3");
    const moved = commit(request.repos[0].folder, { "E.sql": tableOf("E") });
    await expect(extractOn(request, folder, 1, 2, plan)).rejects.toThrow(
      `The plan was made from other sources: db was at ${planned.slice(0, 12)} and is at ${moved.slice(0, 12)}.`,
    );
    expect(readdirSync(folder)).toEqual([]);
  });

  it("is read as PowerShell saves it, and refused if it is newer or no plan", async () => {
    const plan = await planShards(machine(TABLES), 2, QUIET);
    const read = (content) => () => readPlan(join(folderOf({ "plan.json": content }), "plan.json"));
    expect(read(Buffer.from(`\ufeff${JSON.stringify(plan)}`, "utf16le"))()).toEqual(plan);
    expect(read('{ "format": 2 }')).toThrow(expect.objectContaining({ fix: "Upgrade throughline." }));
    expect(read("4 jobs of db")).toThrow("it is not JSON");
    const repos = [{ ...plan.repos[0], commit: "main" }];
    expect(read(JSON.stringify({ ...plan, repos }))).toThrow("no valid `repos.0.commit`");
  });
});

describe("assemble", () => {
  it("names every missing, repeated, corrupt and mismatched bundle, and publishes nothing", async () => {
    const [request, folder] = [machine(TABLES), folderOf()];
    const at = (shard) => join(folder, `shard-${shard}-of-12.bundle`);
    for (const shard of [1, 2, 3, 4, 8, 9, 11]) await extractOn(request, folder, shard, 12);
    cpSync(at(1), join(folder, "retry/copy.bundle"));
    const flipped = readFileSync(at(3));
    flipped[flipped.length - 40] ^= 1;
    writeFiles(folder, {
      "shard-2-of-12.bundle": readFileSync(at(2)).subarray(0, -1),
      "shard-3-of-12.bundle": flipped,
      "shard-4-of-12.bundle": "",
      "shard-10-of-12.bundle": "throughline bundle 2\nAnything may follow.",
      "shard-12-of-12.bundle.1.draft": "A shard was killed here.",
    });
    await extractOn(machine({ ...TABLES, "db/A.sql": tableOf("A", 2) }), folder, 5, 12);
    await extractOn(machine(TABLES, { config: { exclude: ["none/**"] } }), folder, 6, 12);
    await extractOn(machine({ ...TABLES, "more/E.sql": tableOf("E") }), folder, 7, 12);
    writeBundle(at(8), { ...headerOf(at(8)), version: "0.0.1" }, []);
    writeBundle(at(9), { ...headerOf(at(9)), code: "other" }, []);
    await extractOn(request, folder, 2, 2);

    const error = await assembleOn(request, folder).catch((thrown) => thrown);
    expect(error.message.replaceAll(folder + sep, "").split("\n  ")).toEqual([
      "The bundles have 12 faults, so nothing was published.",
      "mismatched: shard-10-of-12.bundle has format 2, and this throughline reads format 1.",
      "corrupt: shard-2-of-12.bundle: its checksum does not match, so it was cut short or changed.",
      "mismatched: shard-2-of-2.bundle was made as one of 2 shards, not of 12.",
      "corrupt: shard-3-of-12.bundle: its checksum does not match, so it was cut short or changed.",
      "corrupt: shard-4-of-12.bundle: it does not start as a bundle does.",
      "mismatched: shard-5-of-12.bundle was made from other sources: the files of db differ.",
      "mismatched: shard-6-of-12.bundle was made with another configuration.",
      "mismatched: shard-7-of-12.bundle was made from the repositories db and more, and here are db.",
      `mismatched: shard-8-of-12.bundle was made by throughline 0.0.1, and this is ${readVersion()}.`,
      `mismatched: shard-9-of-12.bundle was made by another build of throughline ${readVersion()}, or with other libraries.`,
      `repeated: shard 1/12 is in ${join("retry", "copy.bundle")} and shard-1-of-12.bundle.`,
      "missing: shard 12/12, shard-12-of-12.bundle.",
    ]);
    expect(error.fix).toBe("Upgrade throughline.");
    expect(existsSync(join(request.outFolder, "latest.json"))).toBe(false);
  });

  it("is degraded as a build would be where a shard's thread crashed, and does not run the job again", async () => {
    const [files, folder] = [{ "db/A.sql": tableOf("A") }, folderOf()];
    const { bundle } = await extractOn(machine(files), folder, 1, 1);
    const [header, message] = [headerOf(bundle), Buffer.from("The worker thread stopped.")];
    const jobs = [{ ...header.jobs[0], outcome: "crashed", bytes: message.length }];
    writeBundle(bundle, { ...header, jobs }, [message]);
    const { stages } = await assembleOn(machine(files), folder);
    expect(stages.filter(({ status }) => status === "degraded")).toEqual([
      { name: "extract", status: "degraded", message: "Some sql files are missing. The worker thread stopped." },
    ]);
  });

  it("exits with 2 for a missing bundle, even where the same build is already published", () => {
    const cwd = folderOf(TABLES);
    const cli = (...args) => spawnSync(process.execPath, [BIN, ...args, "db"], { cwd, encoding: "utf8" });
    expect(cli("extract", "--shard", "0/2")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("from 1 to N"),
    });
    expect(() => findBundles([cwd])).toThrow("The bundles are missing: there is no *.bundle file");
    const [, { bundle }] = ["1/2", "2/2"].map((shard) => JSON.parse(cli("extract", "--shard", shard, "--json").stdout));
    expect(JSON.parse(cli("assemble", "--graph-only", "--json").stdout).jobs).toEqual({ total: 4, cached: 4 });

    const latest = readFileSync(join(cwd, "output/latest.json"), "utf8");
    rmSync(join(cwd, bundle));
    expect(cli("assemble", "--graph-only")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("missing: shard 2/2, shard-2-of-2.bundle."),
    });
    expect(readFileSync(join(cwd, "output/latest.json"), "utf8")).toBe(latest);
  });
});

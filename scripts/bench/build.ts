// Times the compiled product: `npm run bench -- --help`.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError, Option } from "commander";
import { parseCount } from "../../pipeline/cli/parse-count.ts";
import { wholeNumber } from "../../pipeline/cli/whole-number.ts";
import { messageOf } from "../../pipeline/text/message-of.ts";
import type { Bench, Result } from "./build/bench.ts";
import { formatResult } from "./build/format-result.ts";
import { timeAssemble, timeShards } from "./build/time-assemble.ts";
import { timeDiff } from "./build/time-diff.ts";
import { PLACEHOLDER, timeEstate } from "./build/time-estate.ts";
import { timeScale } from "./build/time-scale.ts";

const SCENARIOS = ["cold", "rebuild", "diff", "scale", "assemble"] as const;

interface Flags {
  readonly scenario: (typeof SCENARIOS)[number];
  readonly peer?: readonly string[];
  readonly node: string;
  readonly bin: string;
  readonly graphOnly?: true;
  readonly runs: number;
  readonly sizes: readonly number[];
  readonly seed: number;
  readonly shards: number;
  readonly json?: true;
}

const HELP = `
Scenarios:
  cold      each folder from an empty cache, in turn with the peer
  rebuild   the same, and a second build with no change
  diff      diff --base after an edit inside one method of a git copy, against a cold --graph-only build
  scale     generated estates of --sizes, each against the first
  assemble  assemble against the slowest shard, for the folders or else for generated estates of --sizes

Example:
  npm run bench -- ../shop --graph-only --peer "codegraph init -y ${PLACEHOLDER}"`;

/** npm runs scripts in the package's folder, and says where it was called. */
process.chdir(process.env.npm_lifecycle_event === "bench" ? (process.env.INIT_CWD ?? ".") : ".");

const program = new Command("npm run bench --")
  .description("Report medians of wall time and of the whole process tree's peak memory.")
  .argument("[folders...]", "one for each estate: a repository, or a folder of checkouts or with a throughline.json")
  .addOption(new Option("--scenario <name>", "what to time").choices(SCENARIOS).default("cold"))
  .option("--peer <command>", `another tool, run without a shell; ${PLACEHOLDER} is a fresh copy`, parsePeer)
  .option("--node <file>", "the node binary that runs throughline", process.execPath)
  .option(
    "--bin <file>",
    "the compiled entry",
    fileURLToPath(new URL("../../dist/pipeline/cli/bin.js", import.meta.url)),
  )
  .option("--graph-only", "build with --graph-only")
  .option("--runs <count>", "runs of each command", parseCount, 5)
  .option("--sizes <list>", "of generated estates, with commas; 1 is about 1,000 files", parseSizes, [1, 10])
  .option("--seed <number>", "of generated estates", wholeNumber, 1)
  .option("--shards <count>", "for the scenario assemble", parseCount, 4)
  .option("--json", "print JSON, with every run")
  .addHelpText("after", HELP)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();

function parsePeer(text: string): string[] {
  if (!text.includes(PLACEHOLDER)) throw new InvalidArgumentError(`Write ${PLACEHOLDER} where the folder goes.`);
  const words = text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

function parseSizes(text: string): number[] {
  const sizes = [...new Set(text.split(",").map(Number))];
  if (sizes.every((size) => size > 0 && Number.isFinite(size))) return sizes;
  throw new InvalidArgumentError("Give numbers above 0, such as 1,10.");
}

function checkUsage(folders: readonly string[], { scenario, peer, bin }: Flags): void {
  const missing = folders.find((folder) => !statSync(folder, { throwIfNoEntry: false })?.isDirectory());
  if (missing !== undefined) throw new Error(`${missing} is not a folder.`);
  if (!existsSync(bin)) throw new Error(`${bin} is missing. Run \`npm run build\`.`);
  if (scenario === "scale" && folders.length > 0) throw new Error("The scenario scale generates its own estates.");
  if (scenario !== "scale" && scenario !== "assemble" && folders.length === 0) throw new Error("Give a folder.");
  if (peer && scenario !== "cold" && scenario !== "rebuild") throw new Error(`The scenario ${scenario} has no peer.`);
}

async function* resultsOf(bench: Bench, folders: readonly string[], flags: Flags): AsyncGenerator<Result> {
  const { scenario, peer, sizes, seed, shards } = flags;
  if (scenario === "scale") yield timeScale(bench, sizes, seed);
  if (scenario === "assemble" && folders.length === 0) yield timeAssemble(bench, sizes, seed, shards);
  for (const estate of folders) {
    if (scenario === "diff") yield timeDiff(bench, estate);
    else if (scenario === "assemble") yield { scenario, estate, rows: await timeShards(bench, estate, shards) };
    else yield timeEstate(bench, estate, { peer, rebuild: scenario === "rebuild" });
  }
}

async function report(folders: readonly string[], flags: Flags, scratch: string): Promise<void> {
  checkUsage(folders, flags);
  const { runs, json } = flags;
  const node = basename(flags.node) === flags.node ? flags.node : resolve(flags.node);
  const machine = {
    cpu: cpus()[0]?.model.trim() ?? "unknown",
    cores: availableParallelism(),
    memoryBytes: totalmem(),
    system: `${process.platform} ${process.arch}`,
    node: execFileSync(node, ["--version"], { encoding: "utf8" }).trim(),
  };
  if (!json) {
    const hardware = `${machine.cpu}, ${machine.cores} cores, ${(machine.memoryBytes / 1e9).toFixed(1)} GB`;
    console.log(`${hardware}, ${machine.system}, Node ${machine.node}. Runs for each median: ${runs}.`);
  }
  const bench = { throughline: [node, resolve(flags.bin)], runs, graphOnly: flags.graphOnly === true, scratch };
  const results: Result[] = [];
  for await (const result of resultsOf(bench, folders, flags)) {
    results.push(result);
    if (!json) console.log(formatResult(result));
  }
  if (json) console.log(JSON.stringify({ machine, runs, peer: flags.peer ?? null, results }, null, 2));
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "throughline-bench-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));
try {
  const folders = program.args.map((folder) => resolve(folder));
  await report(folders, program.opts<Flags>(), scratch);
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 2;
}

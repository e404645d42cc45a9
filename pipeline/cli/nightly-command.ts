import { type Command, InvalidArgumentError } from "commander";
import { CONFIG_FILE } from "../../schemas/config.ts";
import { NIGHTLY_DEFAULTS } from "../../schemas/config/nightly.ts";
import { UserError } from "../../schemas/user-error.ts";
import type { NightlyRequest } from "../nightly/nightly.ts";
import { repeat } from "../nightly/repeat.ts";
import { printable, printableJson } from "../report/printable.ts";
import { messageOf } from "../text/message-of.ts";
import { addImportOptions, type ImportFlags, refreshOption } from "./import-options.ts";
import { journalsOption, takeJournals } from "./journals-option.ts";
import { parseCount } from "./parse-count.ts";
import { showProgress } from "./show-progress.ts";
import { stateOption } from "./state-option.ts";
import { workersOption } from "./workers-option.ts";

interface NightlyOptions extends ImportFlags {
  readonly config?: string;
  readonly out: string;
  readonly cache?: string;
  readonly state?: string;
  readonly gatherJournals?: readonly string[];
  readonly keep?: number;
  readonly every?: number;
  readonly refreshGraphify?: true;
  readonly graphOnly?: true;
  readonly workers?: number;
  readonly json?: true;
}

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };
/** A timer cannot wait longer. */
const MAX_DAYS = 24;

export function addNightlyCommand(program: Command): void {
  const command = program
    .command("nightly")
    .description("Fetch the repositories, rebuild if anything changed, and report the change since the last run.")
    .option("--config <file>", `the configuration (default: ${CONFIG_FILE}, if there is one here)`)
    .option("--out <dir>", "the folder to write to", "output")
    .option("--cache <dir>", "the folder for cached facts and clones (default: cache under --out)")
    .addOption(stateOption())
    .addOption(journalsOption())
    .option("--keep <count>", `snapshots to keep (default: as configured, else ${NIGHTLY_DEFAULTS.keep})`, parseCount)
    .option("--every <interval>", "keep running, once every 30m, 6h, 1d or the like", parseInterval)
    .option("--graph-only", "leave out the map, history, vectors, learning and the site")
    .addOption(workersOption())
    .option("--json", "print each run's report as one line of JSON, not as Markdown")
    .addHelpText("after", "\nExample:\n  throughline nightly --config throughline.json --keep 14 --every 6h")
    .action((options: NightlyOptions) => (options.every ? runEvery(options, options.every) : runOnce(options)));
  addImportOptions(command).addOption(refreshOption());
}

async function runOnce(options: NightlyOptions, stop?: AbortSignal): Promise<void> {
  const request = await requestOf(options);
  if (options.gatherJournals) {
    (await import("../publish/prepare-out.ts")).prepareOut(request);
    (await import("../nightly/prepare-state.ts")).prepareState(request);
    await takeJournals(request.stateFolder, options.gatherJournals);
  }
  const { nightly } = await import("../nightly/nightly.ts");
  const { nightlyMarkdown } = await import("../report/nightly-markdown.ts");
  const progress = showProgress();
  const report = await nightly(request, progress, stop).finally(progress.stop);
  for (const { repo, error } of report.repos) {
    if (error !== null) warn(`${repo} keeps its last sources. ${error}`);
  }
  process.stdout.write(options.json ? `${printableJson(report)}\n` : nightlyMarkdown(report));
}

async function runEvery(options: NightlyOptions, milliseconds: number): Promise<void> {
  // A mistake that is there from the start is better refused than retried.
  await requestOf(options);
  const stop = new AbortController();
  const onSignal = (): void => {
    // Without a handler, a second signal ends the process at once.
    process.off("SIGINT", onSignal).off("SIGTERM", onSignal);
    process.stderr.write("Stopping.\n");
    stop.abort();
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  const run = (): Promise<void> => {
    process.stderr.write(`Run of ${new Date().toISOString()}\n`);
    return runOnce(options, stop.signal);
  };
  await repeat(run, milliseconds, stop.signal, (error) => {
    const fix = error instanceof UserError ? `${error.fix}\n` : "";
    process.stderr.write(`error: ${printable(messageOf(error))}\n${fix}The next run will try again.\n`);
  });
}

/** Read for each run, so that a change to the configuration needs no restart. */
async function requestOf(options: NightlyOptions): Promise<NightlyRequest> {
  const { buildRequest } = await import("./build-request.ts");
  const { embedderFrom } = await import("../providers/embeddings.ts");
  const { locateState } = await import("../state/locate-state.ts");
  const common = buildRequest([], options, warn);
  return {
    ...common,
    embedder: options.graphOnly ? undefined : embedderFrom(process.env, common.cacheFolder),
    stateFolder: await locateState(options.out, options.state),
    keep: options.keep ?? common.config.nightly?.keep ?? NIGHTLY_DEFAULTS.keep,
    graphOnly: options.graphOnly === true,
  };
}

function warn(warning: string): void {
  process.stderr.write(`warning: ${printable(warning)}\n`);
}

function parseInterval(text: string): number {
  const [, count, unit = ""] = /^([1-9]\d*)([smhd])$/.exec(text) ?? [];
  const seconds = Number(count) * (SECONDS[unit] ?? Number.NaN);
  if (seconds <= MAX_DAYS * 86_400) return seconds * 1000;
  throw new InvalidArgumentError(`Give a whole number and s, m, h or d, such as 6h; at most ${MAX_DAYS}d.`);
}

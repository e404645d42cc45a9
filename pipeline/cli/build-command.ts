import type { Command } from "commander";
import { CONFIG_FILE } from "../../schemas/config.ts";
import { printable } from "../report/printable.ts";
import type { RunRequest } from "../run.ts";
import { addImportOptions, type ImportFlags, refreshOption } from "./import-options.ts";
import { journalsOption, takeJournals } from "./journals-option.ts";
import { showProgress } from "./show-progress.ts";
import { stateOption } from "./state-option.ts";
import { workersOption } from "./workers-option.ts";

export interface BuildOptions extends ImportFlags {
  readonly config?: string;
  readonly out: string;
  readonly cache?: string;
  readonly state?: string;
  readonly gatherJournals?: readonly string[];
  readonly refreshGraphify?: true;
  readonly graphOnly?: true;
  readonly workers?: number;
  readonly json?: true;
}

type Around = <Result>(request: RunRequest, work: (request: RunRequest) => Promise<Result>) => Promise<Result>;

export function addBuildCommand(program: Command): void {
  addBuildFlags(program.command("build"))
    .description("Read repositories, and publish a snapshot of their graph and its site.")
    .addHelpText("after", "\nExample:\n  throughline build ../web ../api ../database --out output")
    .action((dirs: string[], options: BuildOptions) => build(dirs, options));
}

export function addEstateFlags(command: Command): Command {
  return command
    .argument(
      "[dirs...]",
      "one folder for each repository (default: those configured, else the checkouts here, else .)",
    )
    .option("--config <file>", `the configuration (default: ${CONFIG_FILE}, if there is one here)`)
    .option("--out <dir>", "the folder to write to", "output")
    .option("--cache <dir>", "the folder for cached facts and clones (default: cache under --out)");
}

export function addBuildFlags(command: Command): Command {
  addEstateFlags(command)
    .addOption(stateOption())
    .addOption(journalsOption())
    .option("--graph-only", "leave out the map, history, vectors, learning and the site")
    .addOption(workersOption())
    .option("--json", "print the summary as JSON");
  return addImportOptions(command).addOption(refreshOption());
}

/** `assemble` opens its bundles `around` the work. */
export async function build(
  dirs: readonly string[],
  options: BuildOptions,
  around: Around = (request, work) => work(request),
): Promise<void> {
  // Loaded only now, so that other commands start fast; the pipeline last, so that bad input is refused at once.
  const { buildRequest } = await import("./build-request.ts");
  const warnings: string[] = [];
  const common = buildRequest(dirs, options, (warning) => warnings.push(warning));

  const state = await openState(common, options);

  const { buildOrReuse } = await import("./build-or-reuse.ts");
  const { summaryOf } = await import("./summarise-build.ts");
  const { formatSummary } = await import("./format-summary.ts");
  const { embedderFrom } = await import("../providers/embeddings.ts");
  const request = {
    ...common,
    embedder: options.graphOnly ? undefined : embedderFrom(process.env, common.cacheFolder),
    graphOnly: options.graphOnly === true,
  };
  const progress = showProgress();
  const account = await around(request, (given) => buildOrReuse(given, progress, state))
    .finally(progress.stop)
    .catch((error: unknown) => {
      // There is no summary to hold them, and they may be the cause.
      for (const warning of warnings) process.stderr.write(`warning: ${printable(warning)}\n`);
      throw error;
    });
  const summary = summaryOf(account, options.out, warnings);
  process.stdout.write(options.json ? `${JSON.stringify(summary, null, 2)}\n` : formatSummary(summary));
}

/** Returns how the run record names the state folder, or nothing where the last build's stands. */
async function openState(
  { outFolder, cacheFolder }: Pick<RunRequest, "outFolder" | "cacheFolder">,
  { state, gatherJournals }: BuildOptions,
): Promise<string | undefined> {
  if (state === undefined && !gatherJournals) return undefined;
  const { makeFolder } = await import("../publish/prepare-out.ts");
  const { locateState } = await import("../state/locate-state.ts");
  const { prepareState } = await import("../nightly/prepare-state.ts");
  const stateFolder = await locateState(outFolder, state);
  makeFolder(outFolder, "--out");
  const named = prepareState({ outFolder, cacheFolder, stateFolder });
  if (gatherJournals) await takeJournals(stateFolder, gatherJournals);
  return named;
}

import { type Command, InvalidArgumentError } from "commander";
import { z } from "zod";
import { CONFIG_FILE } from "../../schemas/config.ts";
import { UserError } from "../../schemas/user-error.ts";
import { printable, printableJson } from "../report/printable.ts";
import { parseCount } from "./parse-count.ts";
import { showProgress } from "./show-progress.ts";
import { stateOption } from "./state-option.ts";
import { workersOption } from "./workers-option.ts";

interface BackfillOptions {
  readonly weeks: number;
  readonly until?: string;
  readonly config?: string;
  readonly out: string;
  readonly cache?: string;
  readonly state?: string;
  readonly workers?: number;
  readonly json?: true;
}

export function addLearningCommands(program: Command): void {
  program
    .command("learning")
    .description("Keep the learning trend.")
    .addHelpText("after", "\nExample:\n  throughline learning backfill --weeks 8")
    .command("backfill")
    .description("Compute the learning snapshots of past weeks from git, without touching the working tree.")
    .argument("[dirs...]", "one folder for each repository (default: as for build)")
    .option("--weeks <count>", "how many weeks", parseCount, 4)
    .option("--until <day>", "end by this day, as YYYY-MM-DD (default: before the newest commit's week)", parseDay)
    .option("--config <file>", `the configuration (default: ${CONFIG_FILE}, if there is one here)`)
    .option("--out <dir>", "the folder that builds write to", "output")
    .option("--cache <dir>", "the folder for cached facts and clones (default: cache under --out)")
    .addOption(stateOption())
    .addOption(workersOption())
    .option("--json", "print each week's outcome as JSON")
    .addHelpText("after", "\nExample:\n  throughline learning backfill --weeks 8 ../web ../api")
    .action(runBackfill);
}

async function runBackfill(dirs: readonly string[], options: BackfillOptions): Promise<void> {
  const { buildRequest } = await import("./build-request.ts");
  const { locateState } = await import("../state/locate-state.ts");
  const request = {
    ...buildRequest(dirs, options),
    stateFolder: await locateState(options.out, options.state),
    weeks: options.weeks,
    until: options.until,
  };
  const { backfill } = await import("../learning/backfill.ts");
  const progress = showProgress();
  const { weeks } = await backfill(request, progress).finally(progress.stop);
  const lines = [
    ...weeks.flatMap(({ date, outcome, notes }) => [`${date}  ${outcome}`, ...notes.map((note) => `  ${note}`)]),
    "",
    "`throughline learning-trend` shows the trend, and `throughline site` puts it in the site.",
  ];
  process.stdout.write(`${options.json ? printableJson({ weeks }) : lines.map(printable).join("\n")}\n`);
  if (weeks.every(({ outcome }) => outcome === "failed")) {
    throw new UserError("No week could be computed.", "Fetch the full history, or give a later `--until`.");
  }
}

function parseDay(text: string): string {
  if (z.iso.date().safeParse(text).success && text >= "1970") return text;
  throw new InvalidArgumentError("Give a day as YYYY-MM-DD.");
}

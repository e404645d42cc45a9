import { type Command, InvalidArgumentError, Option } from "commander";
import { CONFIG_FILE } from "../../schemas/config.ts";
import { type Gate, GATES, isGate } from "../diff/gates.ts";
import { addImportOptions } from "./import-options.ts";
import type { DiffOptions } from "./report-diff.ts";
import { defaultWorkers, workersOption } from "./workers-option.ts";

const EXAMPLES = `
Examples:
  throughline diff --base origin/main . --fail-on contracts
  throughline diff last-week.zip output`;

export function addDiffCommand(program: Command): void {
  const formats = new Option("--format <format>", "what to print").choices(["markdown", "json", "sarif"]);
  const command = program
    .command("diff")
    .summary("Report what a change affects, across repositories.")
    .description("Compare two snapshots, or with --base each repository's working tree with its merge base.")
    .usage("[options] A B | --base REF [DIR...]")
    .argument("[paths...]", "two output folders, snapshot folders, zips or digests; with --base, repositories")
    .option("--base <ref>", "the branch, tag or commit that the change will be merged into")
    .option("--with <repo=ref>", "pair the change with a branch of another repository; may be repeated", parsePair)
    .option("--config <file>", `the configuration (default: ${CONFIG_FILE}, if there is one here)`)
    .option("--out <dir>", "the folder with the published snapshot, which is only read", "output")
    .option("--cache <dir>", "the folder for cached facts and clones (default: cache under --out)")
    .addOption(workersOption())
    .addOption(formats.default("markdown"))
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .option("--markdown-file <file>", "write the Markdown report there too")
    .option("--sarif-file <file>", "write the SARIF report there too")
    .option(
      "--fail-on <gates>",
      `exit with 1 on any of these, with commas: ${Object.keys(GATES).join(", ")}`,
      parseGates,
    )
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], options: Omit<DiffOptions, "workers"> & { workers?: number }) => {
      // Loaded only now, so that other commands start fast.
      const { reportDiff } = await import("./report-diff.ts");
      await reportDiff(paths, { workers: defaultWorkers(), ...options });
    });
  addImportOptions(command);
}

function parsePair(text: string, earlier: ReadonlyMap<string, string> = new Map()): Map<string, string> {
  const [, repo, ref] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!repo || !ref) throw new InvalidArgumentError("Write it as repo=ref, such as web=feature/cart.");
  if (earlier.has(repo)) throw new InvalidArgumentError("Give each repository one ref.");
  return new Map(earlier).set(repo, ref);
}

function parseGates(text: string, earlier: readonly Gate[] = []): Gate[] {
  const names = text.split(",").map((name) => name.trim());
  if (names.every(isGate)) return [...new Set([...earlier, ...names])];
  throw new InvalidArgumentError(`The gates are ${Object.keys(GATES).join(", ")}.`);
}

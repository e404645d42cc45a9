import type { Command } from "commander";
import { BASELINE_FILE } from "../../schemas/baseline.ts";
import { CONFIG_FILE } from "../../schemas/config.ts";
import type { BaselineOptions, DismissOptions } from "./edit-baseline.ts";
import { print } from "./print.ts";

export function addBaselineCommands(program: Command): void {
  const add = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .option("--config <file>", `the configuration, beside which ${BASELINE_FILE} stands (default: ${CONFIG_FILE})`)
      .option("--out <dir>", "the folder that the build wrote to", "output");

  add("baseline", "Accept today's findings, so that only new ones are listed.")
    .addHelpText("after", "\nExample:\n  throughline baseline")
    .action(async (options: BaselineOptions) => {
      const { acceptFindings } = await import("./edit-baseline.ts");
      await print([await acceptFindings(options)]);
    });
  add("dismiss", "Dismiss one finding for good, with a reason.")
    .argument("<finding>", "its fingerprint, or the name of its symbol")
    .option("--reason <text>", "why it needs no action")
    .option("--undo", "take a dismissal back")
    .addHelpText("after", '\nExample:\n  throughline dismiss "POST /imports" --reason "The warehouse calls it."')
    .action(async (finding: string, options: DismissOptions) => {
      const { dismissFinding } = await import("./edit-baseline.ts");
      await print([await dismissFinding(finding, options)]);
    });
}

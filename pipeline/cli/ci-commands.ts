import type { Command } from "commander";
import { CONFIG_FILE } from "../../schemas/config.ts";
import type { DiffJob } from "../ci/report-pull-request.ts";
import type { NightlyJob } from "../ci/run-nightly-job.ts";
import { GATES } from "../diff/gates.ts";

const OUT = "the folder of the last nightly's snapshot and cache";

export function addCiCommands(program: Command): void {
  const ci = program
    .command("ci")
    .description("Run in a job of GitHub Actions, GitLab CI or Azure Pipelines.")
    .addHelpText("after", "\nExample:\n  throughline ci diff --fail-on contracts");
  ci.command("diff")
    .description("Compare the checked-out pull request with its base, and keep one comment on it up to date.")
    .option(
      "--config <file>",
      `a file on the base branch, or outside the checkout (default: ${CONFIG_FILE}, if it has one)`,
    )
    .option("--out <dir>", OUT, "output")
    .option("--pull <url>", "first fetch the snapshot of this published site")
    .option("--with <repo=ref...>", "take these repositories at companion branches")
    .option(
      "--fail-on <gates>",
      `once the comment is written, exit with 1 on any of these, with commas: ${Object.keys(GATES).join(", ")}`,
      addGates,
    )
    .addHelpText("after", "\nExample:\n  throughline ci diff --out /tmp/throughline --fail-on contracts")
    .action(async (job: DiffJob) => {
      const { detectHost } = await import("../ci/detect-host.ts");
      const { reportPullRequest } = await import("../ci/report-pull-request.ts");
      process.exitCode = await reportPullRequest(job, detectHost(process.env), process.env.THROUGHLINE_COMMENT_TOKEN);
    });
  ci.command("nightly")
    .description("Run nightly, with the state folder kept on a branch of the checked-out repository.")
    .option("--config <file>", `the configuration (default: ${CONFIG_FILE}, if there is one here)`)
    .option("--out <dir>", OUT, "output")
    .option("--state-branch <name>", "the branch that holds the state folder", "throughline-state")
    .addHelpText("after", "\nExample:\n  throughline ci nightly --out /tmp/throughline")
    .action(async (job: NightlyJob) => {
      const { detectHost } = await import("../ci/detect-host.ts");
      const { runNightlyJob } = await import("../ci/run-nightly-job.ts");
      process.exitCode = await runNightlyJob(job, detectHost(process.env));
    });
}

/** `diff` checks them, so that a mistake still replaces the earlier comment. The Action gives "" for none. */
function addGates(text: string, earlier?: string): string {
  return [earlier, text].filter(Boolean).join(",");
}

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { makeFolder } from "../publish/prepare-out.ts";
import { runGit } from "../sources/run-git.ts";
import { configFromBase } from "./config-from-base.ts";
import type { Host, PullRequest } from "./host.ts";
import { keepComment } from "./keep-comment.ts";
import { FAILED, runThroughline } from "./run-throughline.ts";

export interface DiffJob {
  readonly config?: string;
  readonly out: string;
  readonly pull?: string;
  readonly with?: readonly string[];
  readonly failOn?: string;
}

const SARIF_FILE = "report.sarif";
/** Replaces the report of an earlier commit, which would otherwise pass for this one's. */
const NO_REPORT =
  "### throughline could not compare this change\n\nWhat it affects is unknown. The job's log has the cause and the fix.\n";

/** Returns the exit code, and so fails a gate, only once the summary and the comment are written. */
export async function reportPullRequest(job: DiffJob, host: Host, token: string | undefined): Promise<number> {
  const pull = host.pullRequest;
  if (!pull) throw new UserError("This job is not for a pull request.", "Run it on pull or merge requests only.");
  const out = makeFolder(resolve(job.out), "--out");
  // A runner that is used again may hold an earlier job's.
  rmSync(join(out, SARIF_FILE), { force: true });
  const publish = async (report: string): Promise<void> => {
    const file = join(out, "report.md");
    writeFileSync(file, report);
    host.summarise(file);
    if (!token || (await keepComment(pull.comments(token), report))) return;
    host.warn(`The token may not comment, so the report is only in this job. ${host.commentFix}`);
  };
  const scratch = mkdtempSync(join(tmpdir(), "throughline-ci-"));
  let result = { code: FAILED, output: "" };
  try {
    result = await compare({ ...job, out }, host, pull, scratch);
    return result.code;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
    await publish(result.code === FAILED ? NO_REPORT : result.output);
  }
}

async function compare(
  job: DiffJob,
  host: Host,
  pull: PullRequest,
  scratch: string,
): Promise<{ code: number; output: string }> {
  const checkout = process.cwd();
  const base = `origin/${pull.baseBranch}`;
  if (!(await runGit(checkout, ["merge-base", `refs/remotes/${base}`, "HEAD"])).ok) {
    throw new UserError(`The checkout has no history in common with ${base}.`, host.historyFix);
  }
  if (pull.headCommit && !(await runGit(checkout, ["merge-base", "--is-ancestor", pull.headCommit, "HEAD"])).ok) {
    throw new UserError(
      "The checkout does not hold the pull request's newest commit, so the change would go unseen.",
      'Run on "pull_request", and check out the default ref with its whole history.',
    );
  }
  const { file, dirs, note } = await configFromBase(checkout, `refs/remotes/${base}`, job.config, scratch);
  if (job.pull && runThroughline(["pull", "--graph-only", `--out=${job.out}`, "--", job.pull]).code !== 0) {
    host.warn("The published snapshot could not be fetched, so the other repositories may not be at its commits.");
  }
  const { code, output } = runThroughline([
    "diff",
    `--base=${base}`,
    `--config=${file}`,
    `--out=${job.out}`,
    `--sarif-file=${join(job.out, SARIF_FILE)}`,
    ...(job.failOn ? [`--fail-on=${job.failOn}`] : []),
    // One value may hold several, as an input of the Action does.
    ...(job.with ?? []).flatMap((pairs) => pairs.match(/\S+/g) ?? []).map((pair) => `--with=${pair}`),
    ...dirs,
  ]);
  return { code, output: output && note ? `${output}\n${note}\n` : output };
}

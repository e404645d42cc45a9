import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { makeFolder } from "../publish/prepare-out.ts";
import { STATE_FOLDER } from "../state/read-state.ts";
import type { Host } from "./host.ts";
import { runThroughline } from "./run-throughline.ts";
import { restoreState, saveState } from "./state-branch.ts";

export interface NightlyJob {
  readonly config?: string;
  readonly out: string;
  readonly stateBranch: string;
}

/** Returns the exit code. */
export async function runNightlyJob(job: NightlyJob, host: Host): Promise<number> {
  const out = makeFolder(resolve(job.out), "--out");
  const state = {
    checkout: process.cwd(),
    branch: job.stateBranch,
    folder: join(out, STATE_FOLDER),
    pushFix: host.pushFix,
  };
  const parent = await restoreState(state);
  const config = job.config ? [`--config=${job.config}`] : [];
  const { code, output } = runThroughline(["nightly", ...config, `--out=${out}`, `--state=${state.folder}`]);
  if (output !== "") {
    const report = join(out, "report.md");
    writeFileSync(report, output);
    host.summarise(report);
  }
  if (code === 0) await saveState(state, parent);
  return code;
}

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type Figures, measure, type Sample } from "./measure.ts";

/** What every scenario is given. */
export interface Bench {
  /** The node binary and the compiled entry. */
  readonly throughline: readonly string[];
  readonly runs: number;
  readonly graphOnly: boolean;
  readonly scratch: string;
}

export interface Row extends Figures {
  readonly name: string;
  /** This row's medians over those of another. */
  readonly ratio?: { readonly to: string; readonly time: number; readonly memory: number | null };
}

export interface Result {
  readonly scenario: string;
  readonly estate: string;
  readonly rows: readonly Row[];
  readonly notes?: readonly string[];
}

export function against(row: Row, other: Row): Row {
  const memory = row.peakBytes && other.peakBytes ? row.peakBytes / other.peakBytes : null;
  return { ...row, ratio: { to: other.name, time: row.seconds / other.seconds, memory } };
}

export function emptyFolder({ scratch }: Bench, name: string): string {
  const folder = join(scratch, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Under the same name, which is a repository's. */
export function freshCopy(bench: Bench, folder: string): string {
  const copy = join(emptyFolder(bench, "copy"), basename(folder));
  cpSync(folder, copy, { recursive: true, verbatimSymlinks: true });
  // Else the copy would reach the disk during the run that is timed.
  spawnSync("sync");
  return copy;
}

/** Run in the estate's folder, so that its repositories are found as they are for a user. */
export async function build(
  bench: Bench,
  estate: string,
  out: string,
  command: readonly string[] = ["build"],
): Promise<Sample> {
  const flags = ["--out", out, "--json", ...(bench.graphOnly ? ["--graph-only"] : [])];
  const { sample, stdout } = await measure([...bench.throughline, ...command, ...flags], estate);
  const summary: { degraded: boolean } = JSON.parse(stdout);
  if (summary.degraded) throw new Error(`The build of ${estate} is degraded, so its time would mislead:\n${stdout}`);
  return told(`${command[0]} ${basename(estate)}`, sample);
}

export function buildName({ graphOnly }: Bench): string {
  return graphOnly ? "cold build --graph-only" : "cold build";
}

export function told(what: string, sample: Sample): Sample {
  console.error(`${what}: ${sample.seconds.toFixed(2)} s`);
  return sample;
}

export function git(folder: string, ...args: string[]): void {
  const settings = ["user.name=Bench", "user.email=bench@example.invalid", "commit.gpgSign=false", "gc.auto=0"];
  execFileSync("git", [...settings.flatMap((it) => ["-c", it]), ...args], { cwd: folder, stdio: "pipe" });
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { watchMemory } from "./watch-memory.ts";

export interface Sample {
  readonly seconds: number;
  /** Null where the system does not say. */
  readonly peakBytes: number | null;
  /** Seconds, from throughline's lines of progress. */
  readonly stages: Readonly<Record<string, number>>;
}

/** Medians, with the runs behind them. */
export interface Figures extends Sample {
  readonly runs: readonly Sample[];
}

/** Runs a command without a shell, and rejects unless it succeeds. */
export async function measure(
  [program = "", ...args]: readonly string[],
  cwd: string,
  env = process.env,
): Promise<{ sample: Sample; stdout: string }> {
  const start = performance.now();
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  await once(child, "spawn");
  const stop = watchMemory(child.pid ?? 0);
  const [[code, signal], stdout, stderr] = await Promise.all([
    once(child, "exit"),
    text(child.stdout),
    text(child.stderr),
  ]);
  const [seconds, peakBytes] = [(performance.now() - start) / 1000, stop()];
  if (code !== 0) throw new Error(`${[program, ...args].join(" ")} ended with ${signal ?? code}:\n${stderr}`);
  const stages: Record<string, number> = {};
  for (const [, name = "", time] of stderr.matchAll(/^(\S.*?) *(\d+\.\d+) s$/gm)) {
    stages[name] = (stages[name] ?? 0) + Number(time);
  }
  return { sample: { seconds, peakBytes, stages }, stdout };
}

export function figuresOf(runs: readonly Sample[]): Figures {
  const peaks = runs.flatMap(({ peakBytes }) => peakBytes ?? []);
  const names = [...new Set(runs.flatMap(({ stages }) => Object.keys(stages)))];
  return {
    seconds: median(runs.map(({ seconds }) => seconds)),
    peakBytes: peaks.length > 0 ? median(peaks) : null,
    stages: Object.fromEntries(names.map((name) => [name, median(runs.map(({ stages }) => stages[name] ?? 0))])),
    runs,
  };
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1]! + sorted[(sorted.length - 1) >> 1]!) / 2;
}

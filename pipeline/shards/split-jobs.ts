import type { Job } from "../stages/extract/extract.ts";
import { compareText } from "../text/compare-text.ts";

export interface CostedJob {
  readonly id: string;
  readonly job: Job;
  readonly cost: number;
}

export interface Share {
  /** Costliest first. */
  readonly jobs: CostedJob[];
  cost: number;
}

/** The work for one character of input. TypeScript is bound as well as parsed. */
const WEIGHTS: Readonly<Record<Job["extractor"], number>> = { csharp: 1, razor: 1, sql: 1, typescript: 4 };
const COST_OF_ANY_JOB = 200;

export function idOf({ extractor, key }: Job): string {
  return `${extractor} ${key}`;
}

/** Gives the costliest job left to the lightest shard. Every machine works out the same split, so none is sent. */
export function splitJobs(jobs: readonly Job[], shards: number): Share[] {
  const costed = [...new Map(jobs.map((job) => [idOf(job), job]))]
    .map(([id, job]) => ({ id, job, cost: COST_OF_ANY_JOB + WEIGHTS[job.extractor] * charactersIn(job.input()) }))
    .sort((a, b) => b.cost - a.cost || compareText(a.id, b.id));
  const shares = Array.from({ length: shards }, (): Share => ({ jobs: [], cost: 0 }));
  for (const job of costed) {
    const lightest = shares.reduce((a, b) => (b.cost < a.cost ? b : a));
    lightest.jobs.push(job);
    lightest.cost += job.cost;
  }
  return shares;
}

function charactersIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, part) => sum + charactersIn(part), 0);
}

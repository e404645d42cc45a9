import { UserError } from "../../../schemas/user-error.ts";
import { extractorDigest } from "../../sources/code-digest.ts";
import { openFactCache } from "../../sources/open-fact-cache.ts";
import { entryModule } from "../../sources/own-files.ts";
import type { Job } from "./job.ts";
import { startPool } from "./start-pool.ts";
import type { Outcome } from "./worker-protocol.ts";

export interface JobOptions {
  readonly cacheFolder: string;
  readonly workers: number;
  readonly onProgress: (done: number, total: number) => void;
  /** What a shard made of a job, which then does not run here. */
  readonly supplied?: (job: Job) => Outcome | undefined;
}

export interface JobAccount {
  readonly jobs: { readonly total: number; readonly cached: number };
  /** What is missing for a reason other than the source itself, such as a thread that ran out of memory. */
  readonly failures: readonly string[];
}

interface Earlier {
  readonly key: string;
  readonly json: Uint8Array;
}

/** Keeps the pool and the cache open for `work`. A shard uses it for some of the jobs. */
export async function withJobs<Result>(
  { cacheFolder, workers, onProgress, supplied }: JobOptions,
  work: (outcomeOf: (job: Job) => Promise<Outcome>, earlierOf: (job: Job) => Earlier | undefined) => Promise<Result>,
): Promise<JobAccount & { readonly result: Result }> {
  const digest = extractorDigest();
  const cache = openFactCache(cacheFolder);
  const pool = startPool(workers);
  const crashes = new Set<string>();
  const count = { total: 0, cached: 0, done: 0 };
  let broken: UserError | undefined;

  const keyOf = ({ extractor, key }: Job): string => `${digest} ${extractor} ${key}`;
  const seriesOf = ({ extractor, series }: Job): string => `${digest} last ${extractor} ${series}`;

  const compute = async (job: Job): Promise<Outcome> => {
    const { extractor, input, characters } = job;
    const module = entryModule(`stages/extract/${extractor}/worker-entry`);
    const given = supplied?.(job);
    if (given) count.cached++;
    const outcome = given ?? (await pool.run({ module, input, characters, long: extractor === "typescript" }));
    if (outcome.kind === "done") cache.put(keyOf(job), outcome.json);
    if (outcome.kind === "done" && job.series) cache.put(seriesOf(job), Buffer.from(job.key));
    if (outcome.kind === "crashed") crashes.add(`Some ${extractor} files are missing. ${outcome.message}`);
    if (outcome.kind === "unloadable") {
      broken ??= new UserError(`The ${extractor} extractor did not load: ${outcome.message}`, "Reinstall throughline.");
    }
    return outcome;
  };

  const outcomeOf = async (job: Job): Promise<Outcome> => {
    const json = cache.get(keyOf(job));
    count.total++;
    if (json) count.cached++;
    try {
      return json ? { kind: "done", json } : await compute(job);
    } finally {
      onProgress(++count.done, count.total);
    }
  };

  const earlierOf = (job: Job): Earlier | undefined => {
    // Read first, so that the cache counts it as used.
    const key = cache.get(seriesOf(job))?.toString();
    if (key === undefined || cache.has(keyOf(job)) || supplied?.(job)) return undefined;
    const json = cache.get(keyOf({ ...job, key }));
    return json && { key, json };
  };

  try {
    const result = await work(outcomeOf, earlierOf);
    if (broken) throw broken;
    return { result, jobs: { total: count.total, cached: count.cached }, failures: [...crashes].toSorted() };
  } finally {
    await pool.close();
    cache.close();
  }
}

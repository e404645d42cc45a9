import type { Estate } from "../../../schemas/estate.ts";
import type { Facts } from "../../../schemas/facts.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { extractorDigest } from "../../sources/code-digest.ts";
import { openFactCache } from "../../sources/open-fact-cache.ts";
import { entryModule } from "../../sources/own-files.ts";
import { extractCSharp } from "./csharp/extract-csharp.ts";
import type { FindEarlier, Job, RunJob } from "./job.ts";
import { extractPrisma } from "./prisma/extract-prisma.ts";
import { extractSql } from "./sql/extract-sql.ts";
import { startPool } from "./start-pool.ts";
import { extractScripts } from "./typescript/extract-scripts.ts";
import type { Outcome } from "./worker-protocol.ts";

export type { Job, Outcome };

interface ExtractOptions {
  readonly cacheFolder: string;
  readonly workers: number;
  readonly onProgress: (done: number, total: number) => void;
  /** Gets the other facts early, if the scripts take longer. */
  readonly onRest?: (facts: Omit<Facts, "scripts">) => void;
  /** What a shard made of a job, which then does not run here. */
  readonly supplied?: (job: Job) => Outcome | undefined;
}

interface Earlier {
  readonly key: string;
  readonly json: Uint8Array;
}

interface Extraction {
  readonly facts: Facts;
  readonly jobs: { readonly total: number; readonly cached: number };
  /** What is missing for a reason other than the source itself, such as a thread that ran out of memory. */
  readonly failures: readonly string[];
}

export async function extractWith(
  estate: Estate,
  runJob: RunJob,
  { onRest, findEarlier }: Pick<ExtractOptions, "onRest"> & { readonly findEarlier?: FindEarlier } = {},
): Promise<Facts> {
  let awaitsScripts = true;
  const extractRest = async (): Promise<Omit<Facts, "scripts">> => {
    const [csharp, sql] = await Promise.all([extractCSharp(estate, runJob), extractSql(estate, runJob)]);
    const rest = { csharp, sql, prisma: extractPrisma(estate) };
    if (awaitsScripts) onRest?.(rest);
    return rest;
  };
  // Scripts go first because theirs are the longest jobs.
  const [scripts, rest] = await Promise.all([
    extractScripts(estate, runJob, findEarlier).finally(() => (awaitsScripts = false)),
    extractRest(),
  ]);
  return { ...rest, scripts };
}

/** The jobs of an estate, without running any. Files with the same text may repeat one. */
export async function listJobs(estate: Estate): Promise<Job[]> {
  const jobs: Job[] = [];
  const declined = new Error("Only listed.");
  const runJob: RunJob = (job) => {
    jobs.push(job);
    return Promise.reject(declined);
  };
  await Promise.allSettled([extractScripts, extractCSharp, extractSql].map((each) => each(estate, runJob)));
  return jobs;
}

/** Runs every extractor through one pool of threads and one cache. */
export async function extract(estate: Estate, options: ExtractOptions): Promise<Extraction> {
  const decoder = new TextDecoder();
  const { result, ...rest } = await withJobs(options, (outcomeOf, earlierOf) => {
    const runJob: RunJob = async (job) => {
      const outcome = await outcomeOf(job);
      if (outcome.kind !== "done") throw new Error(outcome.message);
      return JSON.parse(decoder.decode(outcome.json));
    };
    const findEarlier: FindEarlier = (job) => {
      const earlier = earlierOf(job);
      return earlier && { key: earlier.key, result: JSON.parse(decoder.decode(earlier.json)) };
    };
    return extractWith(estate, runJob, { onRest: options.onRest, findEarlier });
  });
  return { facts: result, ...rest };
}

/** Keeps the pool and the cache open for `work`. A shard uses it for some of the jobs. */
export async function withJobs<Result>(
  { cacheFolder, workers, onProgress, supplied }: ExtractOptions,
  work: (outcomeOf: (job: Job) => Promise<Outcome>, earlierOf: (job: Job) => Earlier | undefined) => Promise<Result>,
): Promise<Omit<Extraction, "facts"> & { readonly result: Result }> {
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

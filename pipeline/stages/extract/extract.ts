import type { Estate } from "../../../schemas/estate.ts";
import type { Facts } from "../../../schemas/facts.ts";
import { extractCSharp } from "./csharp/extract-csharp.ts";
import type { FindEarlier, Job, RunJob } from "./job.ts";
import { extractPrisma } from "./prisma/extract-prisma.ts";
import { extractSql } from "./sql/extract-sql.ts";
import { extractScripts } from "./typescript/extract-scripts.ts";
import { type JobAccount, type JobOptions, withJobs } from "./with-jobs.ts";
import type { Outcome } from "./worker-protocol.ts";

export { type Job, type Outcome, withJobs };

interface ExtractOptions extends JobOptions {
  /** Gets the other facts early, if the scripts take longer. */
  readonly onRest?: (facts: Omit<Facts, "scripts">) => void;
}

interface Extraction extends JobAccount {
  readonly facts: Facts;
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

import type { Estate } from "../../../schemas/estate.ts";
import type { Facts } from "../../../schemas/facts.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { extractorDigest } from "../../sources/code-digest.ts";
import { openFactCache } from "../../sources/open-fact-cache.ts";
import { entryModule } from "../../sources/own-files.ts";
import { extractCSharp } from "./csharp/extract-csharp.ts";
import type { Job, RunJob } from "./job.ts";
import { extractPrisma } from "./prisma/extract-prisma.ts";
import { extractSql } from "./sql/extract-sql.ts";
import { startPool } from "./start-pool.ts";
import { extractScripts } from "./typescript/extract-scripts.ts";

interface ExtractOptions {
  readonly cacheFolder: string;
  readonly workers: number;
  readonly onProgress: (done: number, total: number) => void;
}

interface Extraction {
  readonly facts: Facts;
  readonly jobs: { readonly total: number; readonly cached: number };
  /** What is missing for a reason other than the source itself, such as a thread that ran out of memory. */
  readonly failures: readonly string[];
}

export async function extractWith(estate: Estate, runJob: RunJob): Promise<Facts> {
  // Scripts go first because theirs are the longest jobs.
  const [scripts, csharp, sql] = await Promise.all([
    extractScripts(estate, runJob),
    extractCSharp(estate, runJob),
    extractSql(estate, runJob),
  ]);
  return { csharp, scripts, sql, prisma: extractPrisma(estate) };
}

/** Runs every extractor through one pool of threads and one cache. */
export async function extract(
  estate: Estate,
  { cacheFolder, workers, onProgress }: ExtractOptions,
): Promise<Extraction> {
  const digest = extractorDigest();
  const cache = openFactCache(cacheFolder);
  const pool = startPool(workers);
  const decoder = new TextDecoder();
  const crashes = new Set<string>();
  const count = { total: 0, cached: 0, done: 0 };
  let broken: UserError | undefined;

  const compute = async ({ extractor, input }: Job, key: string): Promise<Uint8Array> => {
    const module = entryModule(`stages/extract/${extractor}/worker-entry`);
    const outcome = await pool.run({ module, input, long: extractor === "typescript" });
    if (outcome.kind === "done") {
      cache.put(key, outcome.json);
      return outcome.json;
    }
    if (outcome.kind === "crashed") crashes.add(`Some ${extractor} files are missing. ${outcome.message}`);
    if (outcome.kind === "unloadable") {
      broken ??= new UserError(`The ${extractor} extractor did not load: ${outcome.message}`, "Reinstall throughline.");
    }
    throw new Error(outcome.message);
  };

  const runJob: RunJob = async (job) => {
    const key = `${digest} ${job.extractor} ${job.key}`;
    const cached = cache.get(key);
    count.total++;
    if (cached) count.cached++;
    try {
      return JSON.parse(decoder.decode(cached ?? (await compute(job, key))));
    } finally {
      onProgress(++count.done, count.total);
    }
  };

  try {
    const facts = await extractWith(estate, runJob);
    if (broken) throw broken;
    return { facts, jobs: { total: count.total, cached: count.cached }, failures: [...crashes].toSorted() };
  } finally {
    await pool.close();
    cache.close();
  }
}

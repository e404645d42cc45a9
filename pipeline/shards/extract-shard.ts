import { join } from "node:path";
import type { BundledJob, Plan, ShardSummary } from "../../schemas/shards.ts";
import { UserError } from "../../schemas/user-error.ts";
import { makeFolder } from "../publish/prepare-out.ts";
import { type Progress, startRunLog } from "../publish/run-log.ts";
import type { EstateRequest } from "../sources/read-estate.ts";
import { type Outcome, withJobs } from "../stages/extract/extract.ts";
import { bundleName, writeBundle } from "./bundle-file.ts";
import { readShares } from "./read-shares.ts";

interface ShardRequest {
  /** From 1. */
  readonly shard: number;
  readonly shards: number;
  readonly plan?: Plan;
  readonly folder: string;
}

/** Runs one shard's jobs, and writes their bundle. Failed jobs are in it too, so that `assemble` ends as a build would. */
export async function extractShard(
  request: EstateRequest & { readonly workers: number },
  { shard, shards, plan, folder }: ShardRequest,
  progress: Progress,
): Promise<ShardSummary> {
  if (plan && plan.shards.length !== shards) {
    throw new UserError(
      `The plan's count of shards is ${plan.shards.length}, and this is shard ${shard}/${shards}.`,
      "Give `plan --shards` and `extract --shard` the same count.",
    );
  }
  const { origin, shares } = await readShares(request, { shards, plan }, progress);
  makeFolder(folder, "--bundles");
  const own = shares[shard - 1]?.jobs ?? [];
  const options = { cacheFolder: request.cacheFolder, workers: request.workers, onProgress: progress.advanced };
  const { result, jobs, failures } = await startRunLog(progress).required("extract", () =>
    withJobs(options, (outcomeOf) => Promise.all(own.map(async ({ id, job }) => bundled(id, await outcomeOf(job))))),
  );
  const bundle = join(folder, bundleName(shard, shards));
  const header = { ...origin, shard, shards, jobs: result.map(({ job }) => job) };
  const payloads = result.map(({ payload }) => payload);
  return { shard, shards, bundle, bytes: writeBundle(bundle, header, payloads), jobs, warnings: failures };
}

function bundled(id: string, outcome: Outcome): { job: BundledJob; payload: Uint8Array } {
  const payload = outcome.kind === "done" ? outcome.json : Buffer.from(outcome.message);
  // An extractor that does not load ends the run before anything is written.
  const kind = outcome.kind === "unloadable" ? "crashed" : outcome.kind;
  return { job: { id, outcome: kind, bytes: payload.length }, payload };
}

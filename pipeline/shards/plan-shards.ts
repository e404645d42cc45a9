import { type Plan, PLAN_FORMAT } from "../../schemas/shards.ts";
import type { Progress } from "../publish/run-log.ts";
import type { EstateRequest } from "../sources/read-estate.ts";
import { readShares } from "./read-shares.ts";

export async function planShards(request: EstateRequest, shards: number, progress: Progress): Promise<Plan> {
  const { origin, shares } = await readShares(request, { shards }, progress);
  return {
    format: PLAN_FORMAT,
    ...origin,
    shards: shares.map(({ jobs, cost }, index) => ({ shard: index + 1, jobs: jobs.length, cost })),
    largestJob: shares[0]?.jobs[0]?.cost ?? 0,
  };
}

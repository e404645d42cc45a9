import type { Origin, Plan } from "../../schemas/shards.ts";
import { withClonesLock } from "../publish/build-lock.ts";
import { prepareOut } from "../publish/prepare-out.ts";
import { type Progress, startRunLog } from "../publish/run-log.ts";
import { type EstateRequest, readEstate } from "../sources/read-estate.ts";
import { listJobs } from "../stages/extract/extract.ts";
import { originOf } from "./origin.ts";
import { pinnedTo, requireFit } from "./read-plan.ts";
import { type Share, splitJobs } from "./split-jobs.ts";

/** Reads the estate and splits its jobs. The output folder is not locked, so shards may share it. */
export async function readShares(
  request: EstateRequest,
  { shards, plan }: { readonly shards: number; readonly plan?: Plan },
  progress: Progress,
): Promise<{ origin: Origin; shares: Share[] }> {
  const log = startRunLog(progress);
  prepareOut(request);
  const estate = await withClonesLock(request, progress, () =>
    log.required("read", () => readEstate(pinnedTo(plan, request))),
  );
  const origin = originOf(estate, request.config);
  requireFit(plan, origin);
  return { origin, shares: await log.required("plan", async () => splitJobs(await listJobs(estate), shards)) };
}

import type { Estate } from "../schemas/estate.ts";
import { withBuildLock } from "./publish/build-lock.ts";
import { prepareOut } from "./publish/prepare-out.ts";
import { type Progress, type RunLog, startRunLog } from "./publish/run-log.ts";
import { type EstateRequest, readEstate } from "./sources/read-estate.ts";

/** How a build starts. It loads no stage, so that one with nothing to do ends soon. */
export async function withEstate<Result>(
  request: EstateRequest & { readonly bundles?: { readonly check: (estate: Estate) => void } },
  progress: Progress,
  work: (estate: Estate, log: RunLog) => Promise<Result>,
): Promise<Result> {
  const log = startRunLog(progress);
  prepareOut(request);
  return withBuildLock(request, progress, async () => {
    const estate = await log.required("read", () => readEstate(request));
    if (request.bundles) await log.required("bundles", () => request.bundles?.check(estate));
    return work(estate, log);
  });
}

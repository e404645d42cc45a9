import type { Progress } from "../../pipeline/publish/run-log.ts";
import { refreshSite } from "../../pipeline/reuse/refresh-site.ts";
import { buildSnapshot, type RunRequest } from "../../pipeline/run.ts";
import { withEstate } from "../../pipeline/with-estate.ts";

/** A build that always runs its stages, so that a test gets the tables. */
export function run(request: RunRequest, progress: Progress) {
  return withEstate(request, progress, async (estate, log) => {
    const result = await buildSnapshot(estate, request, log, progress, () => log.record(estate));
    if (!request.graphOnly) await refreshSite(request, estate, result.digest, log);
    return result;
  });
}

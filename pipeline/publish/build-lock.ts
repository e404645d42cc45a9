import { join } from "node:path";
import { pruneClones, unusedClones } from "../reuse/prune-clones.ts";
import type { EstateRequest } from "../sources/read-estate.ts";
import { sweepDrafts } from "../state/cache-drafts.ts";
import { withRunLock } from "../state/run-lock.ts";
import type { Progress } from "./run-log.ts";
import { withOutLock } from "./with-out-lock.ts";

const DRAFT_FOLDERS = ["facts", "bound/facts", "graphs", "builds"];

/** Runs a build as the only writer of its output folder and of its cache's clones. */
export function withBuildLock<Result>(
  request: EstateRequest,
  progress: Progress,
  work: () => Promise<Result>,
  stop?: AbortSignal,
): Promise<Result> {
  return withOutLock(request.outFolder, () => {
    // Here too, since a build with nothing to do opens few of them.
    for (const folder of DRAFT_FOLDERS) sweepDrafts(join(request.cacheFolder, folder));
    return withClonesLock(request, progress, work, stop);
  });
}

/** Runs into other folders may share the cache, so its clones are waited for: one would fetch while another reads. */
export async function withClonesLock<Result>(
  request: Pick<EstateRequest, "repos" | "cacheFolder">,
  progress: Progress,
  work: () => Promise<Result>,
  stop?: AbortSignal,
): Promise<Result> {
  if (request.repos.every(({ kind }) => kind === "folder") && (await unusedClones(request)).length === 0) return work();
  const clones = join(request.cacheFolder, "repos");
  const pruneAndWork = (): Promise<Result> => pruneClones(request).then(work);
  let isWaiting = false;
  return withRunLock(clones, pruneAndWork, () => {
    stop?.throwIfAborted();
    if (!isWaiting) progress.waiting?.(`Waiting for another build that uses ${clones}.`);
    isWaiting = true;
  });
}

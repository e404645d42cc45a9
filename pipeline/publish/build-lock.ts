import { join } from "node:path";
import type { EstateRequest } from "../sources/read-estate.ts";
import { withRunLock } from "./run-lock.ts";
import type { Progress } from "./run-log.ts";

/**
 * Runs a build as the only writer of its output folder and of its cache's clones. Builds into other folders may share
 * the cache, so the clones are waited for: one build would check out new files while another reads the old.
 */
export function withBuildLock<Result>(
  { repos, outFolder, cacheFolder }: EstateRequest,
  progress: Progress,
  work: () => Promise<Result>,
  stop?: AbortSignal,
): Promise<Result> {
  if (repos.every(({ kind }) => kind === "folder")) return withRunLock(outFolder, work);
  const clones = join(cacheFolder, "repos");
  let isWaiting = false;
  return withRunLock(outFolder, () =>
    withRunLock(clones, work, () => {
      stop?.throwIfAborted();
      if (!isWaiting) progress.waiting?.(`Waiting for another build that uses ${clones}.`);
      isWaiting = true;
    }),
  );
}

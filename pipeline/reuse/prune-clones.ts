import { readdir, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { cloneFolder } from "../sources/clone-repo.ts";
import type { EstateRequest } from "../sources/read-estate.ts";

type Request = Pick<EstateRequest, "repos" | "cacheFolder">;

/** Not at once: another estate may share the cache, and a clone is all that `nightly` has when a fetch fails. */
const UNUSED_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;
const CLONE = /^[0-9a-f]{16}$/;

/** Marks this run's clones as used, and deletes those long unused. The caller holds the clones' lock. */
export async function pruneClones(request: Request): Promise<void> {
  const now = new Date();
  const unused = await unusedClones(request);
  // A failure costs only space.
  await Promise.allSettled([
    ...clonesOf(request).map((folder) => utimes(folder, now, now)),
    ...unused.map((folder) => rm(folder, { recursive: true, force: true })),
  ]);
}

export async function unusedClones(request: Request): Promise<string[]> {
  const parent = join(request.cacheFolder, "repos");
  const own = clonesOf(request);
  const unused: string[] = [];
  for (const name of await readdir(parent).catch(() => [])) {
    const folder = join(parent, name);
    if (!CLONE.test(name) || own.includes(folder)) continue;
    const stats = await stat(folder).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > UNUSED_MILLISECONDS) unused.push(folder);
  }
  return unused;
}

function clonesOf({ repos, cacheFolder }: Request): string[] {
  return repos.flatMap((repo) => (repo.kind === "url" ? cloneFolder(repo.url, repo.ref, cacheFolder) : []));
}

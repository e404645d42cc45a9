import { realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { cloneFolder, FETCH, fetchFailure, initClone } from "./clone-repo.ts";
import { resolveCommit } from "./resolve-commit.ts";
import { runGit } from "./run-git.ts";
import { sha256 } from "./sha256.ts";

const COMMIT = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

export function isCommitId(ref: string): boolean {
  return COMMIT.test(ref);
}

/**
 * Makes sure that a repository's clone in the cache holds `wanted`, and leaves its checkout alone: a build may be
 * reading it. A commit that is there already, as after a nightly run, needs no connection.
 */
export async function fetchCommit(
  { url, ref }: { readonly url: string; readonly ref: string },
  wanted: string,
  cacheFolder: string,
): Promise<{ folder: string; commit: string }> {
  const place = cloneFolder(url, ref, cacheFolder);
  // First, or git would answer for a work tree that holds the cache.
  const failure = await initClone(place);
  if (failure !== undefined) throw fetchFailure(url, wanted, failure);
  const folder = await realpath(place);
  if (isCommitId(wanted) && (await resolveCommit(folder, wanted))) return { folder, commit: wanted };

  const local = `refs/throughline/diff/${sha256(wanted).slice(0, 16)}`;
  const result = await runGit(folder, [...FETCH, "--end-of-options", url, `+${wanted}:${local}`], { remote: true });
  await rm(join(folder, ".git", "FETCH_HEAD"), { force: true });
  const commit = result.ok ? await resolveCommit(folder, local) : undefined;
  if (commit === undefined) throw fetchFailure(url, wanted, result.ok ? "it names no commit" : result.error);
  return { folder, commit };
}

import { mkdir, realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { tokenAdvice } from "./git-token.ts";
import { withoutCredentials } from "./git-url.ts";
import { runGit } from "./run-git.ts";
import { sha256 } from "./sha256.ts";

export const FETCH = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"];
/** Git offers only what a ref holds as already fetched; without one, every new commit would bring the whole history. */
export const FETCHED = "refs/throughline/fetched";

/**
 * Brings a checkout of `ref` up to date in the cache, and returns its folder. The URL is given to each fetch and
 * never saved, since it may hold a credential and caches get uploaded.
 */
export async function cloneRepo(url: string, ref: string, cacheFolder: string, commit = ref): Promise<string> {
  const folder = cloneFolder(url, ref, cacheFolder);
  const git = async (...args: string[]): Promise<string | undefined> => {
    const result = await runGit(folder, args, { remote: true });
    return result.ok ? undefined : result.error;
  };
  const update = async (): Promise<string | undefined> => {
    await mkdir(folder, { recursive: true });
    return (
      (await git("init", "--quiet", "--template=")) ??
      (await git(...FETCH, "--end-of-options", url, `+${commit}:${FETCHED}`)) ??
      (await git("checkout", "--quiet", "--force", "--detach", FETCHED))
    );
  };

  let error = await update();
  if (error?.includes(".lock")) {
    // A killed run can leave git's own locks behind.
    await rm(folder, { recursive: true, force: true });
    error = await update();
  }
  await rm(join(folder, ".git", "FETCH_HEAD"), { force: true });
  if (error === undefined) return realpath(folder);
  throw fetchFailure(url, commit, error);
}

export function cloneFolder(url: string, ref: string, cacheFolder: string): string {
  const key = sha256(`${withoutCredentials(url)}\n${ref}`).slice(0, 16);
  return join(cacheFolder, "repos", key);
}

export function fetchFailure(url: string, ref: string, error: string): UserError {
  const shown = withoutCredentials(url);
  const reason = withoutCredentials(error.replaceAll(url, shown)).split("\n")[0];
  const advice = /^https?:/i.test(url) ? ` ${tokenAdvice(process.env)}` : "";
  return new UserError(
    `Could not fetch ${ref} from ${shown}: ${reason}`,
    `Check the URL and the ref, and that git can reach the repository without asking for a password.${advice}`,
  );
}

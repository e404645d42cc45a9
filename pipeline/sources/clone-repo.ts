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
/** Without it, git passes over a damaged clone and works on any repository that holds the cache. */
const OWN_GIT = "--git-dir=.git";
const CHECK = ["fsck", "--connectivity-only", "--no-dangling", "--no-progress"];

/**
 * Brings a checkout of `ref` up to date in the cache, and returns its folder. The URL is given to each fetch and
 * never saved, since it may hold a credential and caches get uploaded.
 */
export async function cloneRepo(url: string, ref: string, cacheFolder: string, commit = ref): Promise<string> {
  const folder = cloneFolder(url, ref, cacheFolder);
  const git = async (...args: string[]): Promise<string | undefined> => {
    const result = await runGit(folder, [OWN_GIT, ...args], { remote: true });
    return result.ok ? undefined : result.error;
  };
  const fetch = async (): Promise<string | undefined> =>
    (await initClone(folder)) ?? git(...FETCH, "--end-of-options", url, `+${commit}:${FETCHED}`);
  const checkOut = (): Promise<string | undefined> => git("checkout", "--quiet", "--force", "--detach", FETCHED);

  const unfetched = await fetch();
  let error = unfetched ?? (await checkOut());
  // A killed run can leave git's own locks behind. A sound clone outlasts a remote that is away, for `nightly` to read.
  if (
    error !== undefined &&
    (unfetched === undefined || error.includes(".lock") || (await git(...CHECK)) !== undefined)
  ) {
    await rm(folder, { recursive: true, force: true });
    error = (await fetch()) ?? (await checkOut());
  }
  await rm(join(folder, ".git", "FETCH_HEAD"), { force: true });
  if (error === undefined) return realpath(folder);
  throw fetchFailure(url, commit, error);
}

/** Leaves a repository in the folder, a new one if git cannot open what is there. Returns why not, if it fails. */
export async function initClone(folder: string): Promise<string | undefined> {
  await mkdir(folder, { recursive: true });
  if ((await runGit(folder, [OWN_GIT, "rev-parse", "--git-dir"])).ok) return undefined;
  // Its files go too, or they would stay in the next checkout as untracked ones.
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  const made = await runGit(folder, ["init", "--quiet", "--template="]);
  return made.ok ? undefined : made.error;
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

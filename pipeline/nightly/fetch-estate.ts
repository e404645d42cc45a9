import { existsSync } from "node:fs";
import { realpath, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { NightlyReport } from "../../schemas/answers/nightly.ts";
import type { Estate } from "../../schemas/estate.ts";
import type { Fetch } from "../../schemas/state.ts";
import { UserError } from "../../schemas/user-error.ts";
import { cloneFolder, cloneRepo, FETCHED } from "../sources/clone-repo.ts";
import type { RepoLocation } from "../sources/locate-repos.ts";
import {
  type Checkout,
  estateOfCheckouts,
  type EstateRequest,
  openCheckout,
  requireSource,
} from "../sources/read-estate.ts";
import { runGit } from "../sources/run-git.ts";

interface Fetched {
  readonly checkout: Checkout;
  readonly fetchedAt: string;
  readonly error: string | null;
}

/** Reads the estate as a build does, except that a repository that cannot be fetched keeps its last sources. */
export async function fetchEstate(
  request: EstateRequest,
  earlier: readonly Fetch[],
  now: string,
): Promise<{ estate: Estate; repos: NightlyReport["repos"] }> {
  const fetching = request.repos.map(async (repo): Promise<Fetched> => {
    if (repo.kind === "folder") return { checkout: await openCheckout(repo), fetchedAt: now, error: null };
    try {
      const folder = await cloneRepo(repo.url, repo.ref, request.cacheFolder);
      return { checkout: await openCheckout({ ...repo, folder }), fetchedAt: now, error: null };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return lastSources(repo, request.cacheFolder, earlier, error);
    }
  });
  // No git may outlive the run lock.
  await Promise.allSettled(fetching);
  const fetched = await Promise.all(fetching);
  const checkouts = fetched.map(({ checkout }) => checkout);
  await request.refresh?.(checkouts);
  const estate = estateOfCheckouts(checkouts, request);
  requireSource(estate);
  const repos = fetched.map(({ checkout: { name, commit }, fetchedAt, error }) => ({
    repo: name,
    commit,
    fetchedAt,
    stale: error !== null,
    error,
  }));
  return { estate, repos };
}

async function lastSources(
  repo: RepoLocation & { kind: "url" },
  cacheFolder: string,
  earlier: readonly Fetch[],
  failure: UserError,
): Promise<Fetched> {
  const folder = cloneFolder(repo.url, repo.ref, cacheFolder);
  // Checked out again, because a killed run can leave the files halfway between two commits, and git's lock with them.
  await rm(join(folder, ".git", "index.lock"), { force: true });
  const isWhole =
    existsSync(join(folder, ".git")) &&
    (await runGit(folder, ["--git-dir=.git", "checkout", "--quiet", "--force", "--detach", FETCHED])).ok;
  if (!isWhole) {
    // Without the repository, all that it holds would read as removed, and all that it calls as dead.
    throw new UserError(
      `${failure.message}\nThe cache has no earlier copy of "${repo.name}", so nothing was published.`,
      failure.fix,
    );
  }
  const checkout = await openCheckout({ ...repo, folder: await realpath(folder) });
  const known = earlier.find((fetch) => fetch.repo === repo.name && fetch.commit === checkout.commit);
  return { checkout, fetchedAt: known?.fetchedAt ?? (await arrivalOf(folder)), error: failure.message };
}

/** For a clone that another command fetched: when its commit arrived, or else when it was made. */
async function arrivalOf(folder: string): Promise<string> {
  const ref = await stat(join(folder, ".git", FETCHED)).catch(() => undefined);
  if (ref) return ref.mtime.toISOString();
  const made = await runGit(folder, ["log", "-1", "--format=%ct", FETCHED]);
  return new Date(made.ok ? Number(made.output) * 1000 : 0).toISOString();
}

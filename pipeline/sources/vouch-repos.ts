// The list of repositories is the one setting that says what a build reads, so a change may not extend it by itself.
import { existsSync, realpathSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parse } from "jsonc-parser";
import { Config, type RepoConfig } from "../../schemas/config.ts";
import { UserError } from "../../schemas/user-error.ts";
import { decodeText } from "./decode-text.ts";
import type { FoundConfig } from "./find-config.ts";
import { withoutCredentials } from "./git-url.ts";
import { isInside } from "./is-inside.ts";
import { findRef } from "./resolve-commit.ts";
import { runGit, runGitForBytes } from "./run-git.ts";

type Entry = string | RepoConfig;

interface Vouched {
  readonly repos: readonly Entry[];
  /** Where those that were left out lie. */
  readonly refused: readonly string[];
}

/** Of a configuration that git tracks, keeps the folders inside its own checkout and what it lists at `baseRef` too. */
export async function vouchRepos({ config, file, home }: FoundConfig, baseRef: string): Promise<Vouched> {
  const repos = config.repos ?? [];
  const path = `./${basename(file)}`;
  const isTracked = repos.length > 0 && (await runGit(home, ["cat-file", "-e", `:${path}`])).ok;
  if (!isTracked) return { repos, refused: [] };

  const [top, base] = await Promise.all([runGit(home, ["rev-parse", "--show-toplevel"]), findRef(home, baseRef)]);
  const stored =
    base === undefined ? undefined : await runGitForBytes(home, ["cat-file", "blob", `${base}:${path}`], {});
  const earlier = Config.shape.repos.safeParse(stored?.ok ? parse(decodeText(stored.output) ?? "")?.repos : []);
  const listed = new Set(earlier.data?.map(placeOf));
  const checkout = realpathSync(top.ok ? top.output.trimEnd() : home);

  const isVouched = (entry: Entry): boolean => {
    const folder = typeof entry === "string" ? entry : entry.folder;
    if (folder === undefined) return listed.has(placeOf(entry));
    const written = resolve(realpathSync(home), folder);
    // A folder of the checkout may have become a link that leads out of it.
    if (isInside(checkout, written)) return !existsSync(written) || isInside(checkout, realpathSync(written));
    return listed.has(folder);
  };
  return {
    repos: repos.filter(isVouched),
    refused: repos.filter((entry) => !isVouched(entry)).map((entry) => withoutCredentials(placeOf(entry))),
  };
}

/** In a pull request's CI job, stops a build that the request's own configuration would send elsewhere. */
export async function requireVouched(found: FoundConfig, env: NodeJS.ProcessEnv): Promise<void> {
  const target = env.GITHUB_BASE_REF || env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME || env.SYSTEM_PULLREQUEST_TARGETBRANCH;
  if (!target) return;
  const base = `origin/${target.replace(/^refs\/heads\//, "")}`;
  const { refused } = await vouchRepos(found, `refs/remotes/${base}`);
  if (refused.length === 0) return;
  throw new UserError(
    `This job is for a pull request, whose ${basename(found.file)} names what ${base} does not: ${refused.join(", ")}.`,
    `Fetch ${base} if the checkout lacks it. Otherwise give the folders as arguments, or a --config from outside the checkout.`,
  );
}

function placeOf(entry: Entry): string {
  return typeof entry === "string" ? entry : (entry.folder ?? entry.url ?? "");
}

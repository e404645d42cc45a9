import { existsSync, realpathSync } from "node:fs";
import type { Config } from "../../schemas/config.ts";
import type { Estate, Repo } from "../../schemas/estate.ts";
import { UserError } from "../../schemas/user-error.ts";
import { classifyFiles } from "./classify-files.ts";
import { cloneRepo } from "./clone-repo.ts";
import { findSubmodules } from "./find-submodules.ts";
import { inspectRepo } from "./inspect-repo.ts";
import { listFiles } from "./list-files.ts";
import type { RepoLocation } from "./locate-repos.ts";

export interface EstateRequest {
  readonly repos: readonly RepoLocation[];
  readonly config: Config;
  /** Neither is read as source. */
  readonly outFolder: string;
  readonly cacheFolder: string;
}

export async function readEstate({ repos, config, outFolder, cacheFolder }: EstateRequest): Promise<Estate> {
  const checkouts = await Promise.all(
    repos.map(async (repo) => {
      const folder = repo.kind === "folder" ? repo.folder : await cloneRepo(repo.url, repo.ref, cacheFolder);
      const { commit, tracked, remotes } = await inspectRepo(folder);
      return { name: repo.name, folder, commit, tracked, remotes: repo.kind === "url" ? [repo.url] : remotes };
    }),
  );
  const written = new Set([outFolder, cacheFolder].filter(existsSync).map((folder) => realpathSync(folder)));
  const listings = checkouts.map((checkout) => {
    const { name, folder, commit, tracked } = checkout;
    const repo: Repo = { name, folder, commit, submodules: findSubmodules(checkout, checkouts) };
    return { repo, ...listFiles(repo, tracked, written) };
  });
  const found = listings.flatMap((listing) => listing.files);
  const { files, skipped, diagnostics } = classifyFiles(found, config);
  const estate = {
    repos: listings.map(({ repo }) => repo),
    files,
    skipped,
    diagnostics: [...listings.flatMap((listing) => listing.diagnostics), ...diagnostics],
  };
  if (!files.some(({ language }) => language !== null && language !== "html")) throw noSourceFiles(estate);
  return estate;
}

function noSourceFiles({ repos, skipped }: Estate): UserError {
  const kinds = [...new Set(skipped.map(({ language, reason }) => `${language} (${reason})`))];
  return new UserError(
    `No source files to read in ${repos.map(({ folder }) => folder).join(", ")}.` +
      (kinds.length > 0 ? ` Skipped: ${kinds.join(", ")}.` : ""),
    'Give folders that hold C#, Razor, TypeScript, JavaScript or T-SQL, and check .gitignore, "include" and "exclude".',
  );
}

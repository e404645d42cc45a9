import { existsSync, realpathSync } from "node:fs";
import type { Config } from "../../schemas/config.ts";
import type { Estate, Repo } from "../../schemas/estate.ts";
import { UserError } from "../../schemas/user-error.ts";
import { classifyFiles, type FoundFile } from "./classify-files.ts";
import { cloneRepo } from "./clone-repo.ts";
import { commitTree } from "./commit-tree.ts";
import { type FileTree, fileTree } from "./file-tree.ts";
import { findCodeowners } from "./find-codeowners.ts";
import { findForge } from "./find-forge.ts";
import { findSubmodules } from "./find-submodules.ts";
import { gatherCorpus } from "./gather-corpus.ts";
import { findImports, type GivenImport } from "./imports/find-imports.ts";
import { failedRow, importFailures } from "./imports/import-rows.ts";
import { type GitState, inspectRepo } from "./inspect-repo.ts";
import { listFiles } from "./list-files.ts";
import type { RepoLocation } from "./locate-repos.ts";

export interface EstateRequest {
  readonly repos: readonly RepoLocation[];
  /** Rejects where the repositories may not be read. */
  readonly admit?: () => Promise<void>;
  readonly config: Config;
  /** Besides those of the configuration. */
  readonly imports?: readonly GivenImport[];
  /** Brings imports up to date, once the repositories are here. */
  readonly refresh?: (checkouts: readonly Checkout[]) => Promise<void>;
  /** Told what each repository holds, before any of it is read. */
  readonly onListed?: (repo: Repo, files: readonly FoundFile[]) => void;
  /** Neither is read as source. */
  readonly outFolder: string;
  readonly cacheFolder: string;
}

export interface Checkout extends GitState {
  readonly name: string;
  readonly folder: string;
  readonly tree: FileTree;
}

export async function readEstate(request: EstateRequest): Promise<Estate> {
  await request.admit?.();
  const estate = await estateOfRepos(request);
  requireSource(estate);
  return estate;
}

/** It may be empty. */
export async function estateOfRepos(request: EstateRequest): Promise<Estate> {
  const checkouts = await Promise.all(
    request.repos.map(async (repo) => {
      if (repo.kind === "folder") return openCheckout(repo);
      const folder = await cloneRepo(repo.url, repo.ref, request.cacheFolder, repo.commit);
      return openCheckout({ name: repo.name, folder, url: repo.url });
    }),
  );
  await request.refresh?.(checkouts);
  return estateOfCheckouts(checkouts, request);
}

/** The files on disk, or with `commit` those that git holds for it. */
export async function openCheckout(
  { name, folder, url }: { readonly name: string; readonly folder: string; readonly url?: string },
  commit?: string,
): Promise<Checkout> {
  const state = await inspectRepo(folder);
  const files = commit === undefined ? { tree: fileTree(folder) } : { commit, ...(await commitTree(folder, commit)) };
  return { name, folder, ...state, ...files, ...(url !== undefined && { remotes: [url], origin: url }) };
}

export function estateOfCheckouts(
  checkouts: readonly Checkout[],
  { config, imports: given, outFolder, cacheFolder, onListed }: Omit<EstateRequest, "repos">,
  { imports, missingImports = [] }: Pick<Estate, "imports" | "missingImports"> = findImports(checkouts, config, given),
): Estate {
  const written = new Set([outFolder, cacheFolder].filter(existsSync).map((folder) => realpathSync(folder)));
  const listings = checkouts.map((checkout) => {
    const { name, folder, commit, tree, tracked, origin, prefix = "" } = checkout;
    const forge = origin === undefined ? undefined : findForge(origin, prefix, config.forges);
    const codeowners = findCodeowners(folder, tree, prefix);
    const repo: Repo = { name, folder, commit, forge, codeowners, submodules: findSubmodules(checkout, checkouts) };
    const listing = listFiles(repo, tree, tracked, written);
    onListed?.(repo, listing.files);
    return { repo, ...listing };
  });
  const found = listings.flatMap((listing) => listing.files);
  const { files, skipped, diagnostics } = classifyFiles(found, config, imports);
  const { corpus, diagnostics: ofDocuments } = gatherCorpus(checkouts, found, config);
  return {
    repos: listings.map(({ repo }) => repo),
    files,
    skipped,
    imports,
    ...(missingImports.length > 0 && { missingImports }),
    diagnostics: [...listings.flatMap((listing) => listing.diagnostics), ...diagnostics, ...ofDocuments],
    ...(corpus && { corpus }),
  };
}

export function requireSource({ repos, files, skipped, imports, missingImports = [] }: Estate): void {
  if (imports.some(({ kind }) => kind !== "logs")) return;
  if (files.some(({ language }) => language !== null && language !== "html")) return;
  const kinds = [...new Set(skipped.map(({ language, reason }) => `${language} (${reason})`))];
  throw new UserError(
    `No source files to read in ${repos.map(({ folder }) => folder).join(", ")}.` +
      (kinds.length > 0 ? ` Skipped: ${kinds.join(", ")}.` : "") +
      importFailures(missingImports.map(failedRow))
        .map((failure) => ` ${failure}`)
        .join(""),
    'Give folders that hold C#, Razor, TypeScript, JavaScript or T-SQL, and check .gitignore, "include" and "exclude". ' +
      "Other languages need an import: --scip, --graphify or --openapi.",
  );
}

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { staleText } from "../report/stale-text.ts";
import { openLatest } from "../snapshot/open-latest.ts";
import { withFreshness } from "../snapshot/with-freshness.ts";
import { isCommitId } from "../sources/fetch-commit.ts";
import { REF } from "../sources/locate-repos.ts";
import { findRef } from "../sources/resolve-commit.ts";
import { compareText } from "../text/compare-text.ts";
import { editedSettings } from "./edited-settings.ts";
import type { Gathered } from "./gather-repos.ts";
import { asItIs, pairBranch, pairWorkTree } from "./pair-folder.ts";
import { pairUrl } from "./pair-url.ts";
import type { Outcome, Pair } from "./pair.ts";

export interface PlanRequest extends Gathered {
  readonly baseRef: string;
  /** A companion branch, by the name of its repository. */
  readonly companions: ReadonlyMap<string, string>;
  /** Files whose settings hold for both sides. */
  readonly settingsFiles: readonly string[];
  readonly outFolder: string;
  readonly cacheFolder: string;
}

export interface Plan {
  readonly pairs: readonly Pair[];
  readonly missingRepos: string[];
  readonly notes: string[];
}

/** As in `HEAD~2` and `main@{1}`, but neither an option, a range, a path in a commit, nor a search. */
const REVISION = /^(?!.*\.\.)[\p{L}\p{N}_@][^\s\p{Cc}:?*[\\]*$/u;

/** Decides which two versions of each repository are compared, and fetches those that are not here. */
export async function planDiff(request: PlanRequest): Promise<Plan> {
  const { repos, changing, absent, baseRef, companions, cacheFolder } = request;
  checkRefs(request);
  const folders = repos.filter((repo) => repo.kind === "folder");
  const tips = isCommitId(baseRef) ? await Promise.all(folders.map(({ folder }) => findRef(folder, baseRef))) : [];
  const local = await Promise.all(
    folders.map(async (repo, index) => {
      const companion = companions.get(repo.name);
      if (companion !== undefined) return pairBranch(repo, companion, baseRef);
      if (!changing.has(repo.name)) return asItIs(repo);
      return pairWorkTree(repo, baseRef, tips[index] === undefined && tips.some((tip) => tip !== undefined));
    }),
  );
  if (local.every(({ pair }) => pair?.base === undefined) && (changing.size > 0 || companions.size === 0)) {
    throw nothingToCompare([...changing], baseRef);
  }

  const published = await publishedCommits(request.outFolder);
  const remote = await Promise.all(
    repos
      .filter((repo) => repo.kind === "url")
      .map((repo) =>
        pairUrl(repo, { pinned: published.commits.get(repo.name), companion: companions.get(repo.name), cacheFolder }),
      ),
  );
  const known = new Set([...repos.map(({ name }) => name), ...absent]);
  const unlisted = [...published.commits.keys()].filter((name) => !known.has(name));
  const outcomes: Outcome[] = [
    ...local,
    ...remote,
    ...absent.map((name) => ({
      name,
      notes: [`${name} is configured as a folder that is not here. Give it a "url".`],
    })),
    ...unlisted.map((name) => ({
      name,
      notes: [`${name} is in the last snapshot, but neither given nor configured.`],
    })),
  ].toSorted((a, b) => compareText(a.name, b.name));
  const pairs = outcomes.flatMap(({ pair }) => pair ?? []);
  return {
    pairs,
    missingRepos: outcomes.flatMap(({ name, pair }) => (pair ? [] : [name])),
    notes: [
      ...outcomes.flatMap(({ notes }) => notes),
      ...(remote.length > 0 ? published.notes : []),
      ...(await editedSettings(request.settingsFiles, pairs)),
    ],
  };
}

function checkRefs({ repos, absent, baseRef, companions }: PlanRequest): void {
  const bad = REVISION.test(baseRef) ? [...companions.values()].find((ref) => !REF.test(ref)) : baseRef;
  if (bad !== undefined)
    throw new UserError(`${JSON.stringify(bad)} is not a git ref.`, "Name a branch, tag or commit.");
  const names = [...repos.map(({ name }) => name), ...absent];
  const unknown = [...companions.keys()].find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw new UserError(
    `\`--with\` names ${JSON.stringify(unknown)}, which is not a repository of the estate.`,
    `The repositories are ${names.join(", ")}.`,
  );
}

function nothingToCompare(names: readonly string[], ref: string): UserError {
  if (names.length === 0) {
    return new UserError("No repository is checked out here.", "Give the folder that holds the change after the ref.");
  }
  return new UserError(
    `There is no merge base with ${ref} in ${names.join(", ")}.`,
    "Give `--base` a branch, tag or commit of that git history, such as origin/main; fetch it first if need be.",
  );
}

async function publishedCommits(
  outFolder: string,
): Promise<{ commits: Map<string, string | undefined>; notes: string[] }> {
  try {
    const latest = await openLatest((path) => readFile(join(outFolder, path)), outFolder);
    const { manifest, staleRepos } = withFreshness(latest, latest.run.freshness, Date.now);
    const notes = (staleRepos?.() ?? []).map((repo) => `The last snapshot is stale. ${staleText(repo)}.`);
    // A downloaded manifest is input too.
    const checked = (commit: string | null): string | undefined => (commit && isCommitId(commit) ? commit : undefined);
    return { commits: new Map(manifest.repos.map(({ name, commit }) => [name, checked(commit)])), notes };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const note =
      "There is no readable snapshot to take commits from, so repositories with a URL are read at their ref.";
    return { commits: new Map(), notes: [note] };
  }
}

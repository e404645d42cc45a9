import { UserError } from "../../schemas/user-error.ts";
import { inspectRepo } from "../sources/inspect-repo.ts";
import { findRef } from "../sources/resolve-commit.ts";
import { runGit } from "../sources/run-git.ts";
import { type Outcome, short } from "./pair.ts";

interface Folder {
  readonly name: string;
  readonly folder: string;
}

export async function mergeBase(folder: string, a: string, b: string): Promise<string | undefined> {
  const result = await runGit(folder, ["merge-base", a, b]);
  return result.ok ? result.output.trim() : undefined;
}

export function asItIs({ name, folder }: Folder, ...notes: string[]): Outcome {
  return { name, pair: { name, folder, base: undefined, head: undefined }, notes };
}

/** The working tree against its merge base with `ref`. With `isElsewhere`, the ref is a commit of another repository. */
export async function pairWorkTree(repo: Folder, ref: string, isElsewhere: boolean): Promise<Outcome> {
  const { name, folder } = repo;
  const [{ commit }, tip, sparse] = await Promise.all([
    inspectRepo(folder),
    findRef(folder, ref),
    runGit(folder, ["config", "--type=bool", "core.sparseCheckout"]),
  ]);
  if (commit === null) return asItIs(repo, `${name} has no git history, so it stays as it is on both sides.`);
  const base = tip === undefined ? undefined : await mergeBase(folder, tip, commit);
  if (base !== undefined) {
    const isSparse = sparse.ok && sparse.output.trim() === "true";
    const notes = isSparse ? [`${name} is a sparse checkout: the files that it leaves out were not read.`] : [];
    return { name, pair: { name, folder, base, head: undefined }, notes };
  }
  if (!isElsewhere) await refuseShallow(repo, ref);
  const lack = tip === undefined ? `has no ref ${ref}` : `shares no history with ${ref}`;
  return asItIs(repo, `${name} ${lack}, so it stays as it is on both sides.`);
}

/** A branch that need not be checked out, against its merge base with `ref`, or with HEAD where there is no such ref. */
export async function pairBranch(repo: Folder, branch: string, ref: string): Promise<Outcome> {
  const { name, folder } = repo;
  const { commit } = await inspectRepo(folder);
  const head = commit === null ? undefined : await findRef(folder, branch);
  if (commit === null || head === undefined) {
    throw new UserError(`${name} has no ref ${branch}.`, `Fetch it in ${folder}, or correct \`--with\`.`);
  }
  const base = await mergeBase(folder, (await findRef(folder, ref)) ?? commit, head);
  if (base === undefined) {
    await refuseShallow(repo, branch);
    throw new UserError(`In ${name}, ${branch} shares no history with ${ref}.`, "Give `--with` a branch made from it.");
  }
  return { name, pair: { name, folder, base, head }, notes: [`${name} is paired with ${branch} (${short(head)}).`] };
}

async function refuseShallow({ name, folder }: Folder, ref: string): Promise<void> {
  const shallow = await runGit(folder, ["rev-parse", "--is-shallow-repository"]);
  if (!shallow.ok || shallow.output.trim() !== "true") return;
  throw new UserError(
    `${name} is a shallow clone, without the history that leads to ${ref}.`,
    `Run \`git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"\` in ${folder}. In CI, check out with ` +
      "`fetch-depth: 0` (GitHub Actions), `GIT_DEPTH: 0` (GitLab CI) or `fetchDepth: 0` (Azure Pipelines).",
  );
}

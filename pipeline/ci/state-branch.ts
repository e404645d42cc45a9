import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { withoutCredentials } from "../sources/git-url.ts";
import { runGit } from "../sources/run-git.ts";
import { LEARNING_FILES } from "../state/learning-trend.ts";
import { FETCHES_FILE, TREND_FILE } from "../state/read-state.ts";
import { SYNONYMS_FILE } from "../state/synonyms.ts";

/** Tells a branch of ours from one of code, which a mistyped name must never overwrite. */
const MARKER = ".throughline-branch";
const FORMAT = "1";
/**
 * Nothing else travels, either way. The folder also holds tokens and records about people, which whoever reads the
 * repository must not see and whoever pushes to it must not replace.
 */
const CARRIED = [MARKER, TREND_FILE, FETCHES_FILE, LEARNING_FILES.team, SYNONYMS_FILE];
const FETCHED = "refs/throughline/state";
const AUTHOR = ["-c", "user.name=throughline", "-c", "user.email=throughline@example.invalid"];
const SAME_BYTES = ["-c", "core.autocrlf=false"];

export interface StateBranch {
  /** A checkout whose `origin` holds the branch. Its credentials are used; its files and index are not. */
  readonly checkout: string;
  readonly branch: string;
  readonly folder: string;
  readonly pushFix: string;
}

/** Puts the carried files in the state folder, and returns its commit; nothing before the first run. */
export async function restoreState(state: StateBranch): Promise<string | undefined> {
  const ref = `refs/heads/${state.branch}`;
  if (!(await runGit(state.checkout, ["check-ref-format", ref])).ok) {
    throw new UserError(`${JSON.stringify(state.branch)} is not a branch name.`, "Give one such as throughline-state.");
  }
  return withStateGit(state, async (git) => {
    // Asked apart from the fetch: an origin that cannot be reached must not read as a first run.
    if ((await git("ls-remote", "origin", ref)) === "") return undefined;
    await git("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "origin", `+${ref}:${FETCHED}`);
    const marker = await runGit(state.checkout, ["cat-file", "blob", `${FETCHED}:${MARKER}`]);
    if (!marker.ok) {
      throw new UserError(`The branch ${state.branch} is not throughline's.`, "Name a branch that does not exist yet.");
    }
    if (marker.output.trim() !== FORMAT) {
      throw new UserError(`A newer throughline wrote the branch ${state.branch}.`, "Upgrade throughline.");
    }
    await git("read-tree", FETCHED);
    const held = (await git("ls-files")).split("\n");
    await git("checkout-index", "--force", "--", ...CARRIED.filter((name) => held.includes(name)));
    return git("rev-parse", FETCHED);
  });
}

/** Commits the carried files on top of `parent` and pushes them, never by force. */
export async function saveState(state: StateBranch, parent: string | undefined): Promise<void> {
  await withStateGit(state, async (git) => {
    const marker = join(state.folder, MARKER);
    if (!existsSync(marker)) writeFileSync(marker, `${FORMAT}\n`);
    // What a later version carries stays on the branch.
    if (parent) await git("read-tree", parent);
    await git("update-index", "--add", "--remove", "--", ...CARRIED);
    const tree = await git("write-tree");
    if (parent && tree === (await git("rev-parse", `${parent}^{tree}`))) return;
    const parents = parent ? ["-p", parent] : [];
    const commit = await git("commit-tree", "--no-gpg-sign", ...parents, "-m", "Record a nightly run [skip ci]", tree);
    await git("push", "--quiet", "origin", `${commit}:refs/heads/${state.branch}`);
  });
}

/** Git for the checkout's repository, with the state folder as its work tree and an index of its own. */
async function withStateGit<T>(
  state: StateBranch,
  use: (git: (...args: string[]) => Promise<string>) => Promise<T>,
): Promise<T> {
  const found = await runGit(state.checkout, ["rev-parse", "--absolute-git-dir"]);
  if (!found.ok) throw new UserError(`${state.checkout} is not a git checkout.`, "Check out the repository first.");
  mkdirSync(state.folder, { recursive: true });
  const scratch = mkdtempSync(join(tmpdir(), "throughline-state-"));
  const env = { GIT_DIR: found.output.trim(), GIT_WORK_TREE: state.folder, GIT_INDEX_FILE: join(scratch, "index") };
  try {
    return await use(async (...args) => {
      const result = await runGit(state.folder, [...AUTHOR, ...SAME_BYTES, ...args], { remote: true, env });
      if (result.ok) return result.output.trim();
      const reason = withoutCredentials(result.error).replaceAll("\n", " ");
      throw new UserError(`git ${args[0]} failed for the state branch ${state.branch}: ${reason}`, state.pushFix);
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

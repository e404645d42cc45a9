import { resolve } from "node:path";
import { UserError } from "../../../schemas/user-error.ts";
import { mergeBase } from "../../diff/pair-folder.ts";
import { findRef } from "../../sources/resolve-commit.ts";
import { runGit } from "../../sources/run-git.ts";
import { type FileChange, netChanges, parseRaw, RAW } from "./file-change.ts";
import { isOwnChange, readChanges, readCommits } from "./read-commits.ts";
import { gitFailed, readUncommitted } from "./read-uncommitted.ts";

/** Which change is meant. A range starts at the merge base of its ends, and without `to` ends at the files on disk. */
export type Scope =
  | { readonly kind: "disk" }
  /** `index` is the file that git names to a hook; `commit -a` and `commit PATH` have one of their own. */
  | { readonly kind: "staged"; readonly index: string | undefined }
  | { readonly kind: "range"; readonly from: string; readonly to: string | undefined };

export interface ScopeChanges {
  readonly net: readonly FileChange[];
  /** Commit by commit, oldest first. */
  readonly edits: () => Promise<readonly FileChange[]>;
}

/** Undefined where the work tree lacks an end of the range. */
export async function readScope(top: string, scope: Scope): Promise<ScopeChanges | undefined> {
  if (scope.kind === "range") return readRange(top, scope.from, scope.to);
  const net = scope.kind === "disk" ? await readUncommitted(top) : await readStaged(top, scope.index);
  return { net, edits: async () => net };
}

export function indexEnv(top: string, index: string | undefined): { env: Record<string, string> } {
  return { env: index === undefined ? {} : { GIT_INDEX_FILE: resolve(top, index) } };
}

async function readStaged(top: string, index: string | undefined): Promise<FileChange[]> {
  // Unlike `diff-index`, this needs no HEAD.
  const staged = await runGit(top, ["diff", "--cached", "-M", "--no-color", ...RAW], indexEnv(top, index));
  if (!staged.ok) throw gitFailed(top, staged.error);
  return parseRaw(staged.output).get("") ?? [];
}

async function readRange(top: string, from: string, to: string | undefined): Promise<ScopeChanges | undefined> {
  const [start, end] = await Promise.all([findRef(top, from), findRef(top, to ?? "HEAD")]);
  if (start === undefined || end === undefined) return undefined;
  const base = await mergeBase(top, start, end);
  if (base === undefined) {
    throw new UserError(
      `${from} and ${to ?? "HEAD"} share no history in ${top}.`,
      "If the clone is shallow, run `git fetch --unshallow` there.",
    );
  }
  const committed = (await readChanges(top, [`${end} ${base}`])).get(end) ?? [];
  const onDisk = to === undefined ? await readUncommitted(top) : [];
  return {
    net: netChanges([...committed, ...onDisk]),
    edits: async () => [...(await changesIn(top, [end, `^${start}`])), ...onDisk],
  };
}

/** Oldest first. */
export async function changesIn(top: string, revisions: readonly string[]): Promise<FileChange[]> {
  const ids = (await readCommits(top, revisions)).map(({ id }) => id).toReversed();
  return [...(await readChanges(top, ids)).values()].flat().filter(isOwnChange);
}

import { baseName } from "../../text/base-name.ts";
import type { Change, Commit } from "./read-history.ts";

export interface FollowedCommit extends Commit {
  /** Its changes again, each under the path that the file has today. */
  readonly followed: readonly Change[];
}

export function followRenames(newestFirst: readonly Commit[]): FollowedCommit[] {
  // Null where the file that had a path was replaced by one renamed to it.
  const presentPath = new Map<string, string | null>();
  return newestFirst.map((commit) => {
    const touched = withRewrittenMoves(commit.changes).map((change) => {
      const known = presentPath.get(change.path);
      return { change, present: known === undefined ? change.path : known };
    });
    for (const { change } of touched) if (change.formerPath) presentPath.set(change.path, null);
    for (const { change, present } of touched) if (change.formerPath) presentPath.set(change.formerPath, present);
    const followed = touched.flatMap(({ change, present }) => (present === null ? [] : [{ ...change, path: present }]));
    return { ...commit, followed };
  });
}

/** Many files share these names without being related. */
const COMMON_NAME = /^(index|main|app|page|layout|route|types|utils|program|startup|up|down|migration)\./i;

/** Git sees no rename where half the text changed too. One file deleted and one added under the same name is one. */
function withRewrittenMoves(changes: readonly Change[]): readonly Change[] {
  const deleted = byName(changes.filter(({ kind }) => kind === "deleted"));
  if (deleted.size === 0) return changes;
  const formerOf = new Map<Change, Change>();
  for (const [name, added] of byName(changes.filter(({ kind }) => kind === "added"))) {
    const former = deleted.get(name);
    if (added && former && !COMMON_NAME.test(name)) formerOf.set(added, former);
  }
  const gone = new Set(formerOf.values());
  return changes.flatMap((change): Change[] => {
    const former = formerOf.get(change);
    if (former) return [{ kind: "renamed", path: change.path, formerPath: former.path }];
    return gone.has(change) ? [] : [change];
  });
}

/** Null for a name that several have. */
function byName(changes: readonly Change[]): Map<string, Change | null> {
  const named = new Map<string, Change | null>();
  for (const change of changes) {
    const name = baseName(change.path);
    named.set(name, named.has(name) ? null : change);
  }
  return named;
}

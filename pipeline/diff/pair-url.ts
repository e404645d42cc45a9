import { UserError } from "../../schemas/user-error.ts";
import { fetchCommit } from "../sources/fetch-commit.ts";
import type { RepoLocation } from "../sources/locate-repos.ts";
import { resolveCommit } from "../sources/resolve-commit.ts";
import { mergeBase } from "./pair-folder.ts";
import { type Outcome, short } from "./pair.ts";

interface Wish {
  /** Its commit in the published snapshot. */
  readonly pinned: string | undefined;
  readonly companion: string | undefined;
  readonly cacheFolder: string;
}

/** A repository that is not checked out: its companion branch, else its commit in the snapshot, else its ref. */
export async function pairUrl(
  repo: Extract<RepoLocation, { kind: "url" }>,
  { pinned, companion, cacheFolder }: Wish,
): Promise<Outcome> {
  const { name, url, ref } = repo;
  const fetch = (wanted: string): Promise<{ folder: string; commit: string } | UserError> =>
    fetchCommit(repo, wanted, cacheFolder).catch((error: unknown) => {
      if (error instanceof UserError) return error;
      throw error;
    });
  const missing = ({ message, fix }: UserError): Outcome => ({ name, notes: [`${name}: ${message} ${fix}`] });

  if (companion !== undefined) {
    // Without the branch it is missing: its old state would show breaks that the branch repairs, and hide its own.
    const head = await fetch(companion);
    if (head instanceof UserError) return missing(head);
    // Not the pinned commit: what was merged since then is no part of this change.
    const tip = await fetch(ref);
    if (tip instanceof UserError) return missing(tip);
    const base = await mergeBase(head.folder, tip.commit, head.commit);
    if (base === undefined) return { name, notes: [`In ${name}, ${companion} shares no history with ${ref}.`] };
    const notes = [`${name} is paired with ${companion} (${short(head.commit)}).`];
    return { name, pair: { name, url, folder: head.folder, base, head: head.commit }, notes };
  }

  // Some servers give out no commit by its id, so it may yet come with the ref's history.
  const exact = pinned === undefined ? undefined : await fetch(pinned);
  const found = exact === undefined || exact instanceof UserError ? await fetch(ref) : exact;
  if (found instanceof UserError) return missing(found);
  const isPinned = pinned !== undefined && (await resolveCommit(found.folder, pinned)) !== undefined;
  const commit = isPinned ? pinned : found.commit;
  const notes =
    pinned === undefined || isPinned
      ? []
      : [`${name} no longer has the snapshot's commit ${short(pinned)}, so it is read at ${ref} (${short(commit)}).`];
  return { name, pair: { name, url, folder: found.folder, base: commit, head: commit }, notes };
}

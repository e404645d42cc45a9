import type { SkippedRow } from "../../../schemas/tables.ts";
import { cell } from "../../graph/cell.ts";
import { compareImports } from "./compare-imports.ts";
import type { Side } from "./load-side.ts";

const NAMED = 5;

export interface BlindSpots {
  /** Those that one side has and the other has not. */
  readonly oneSided: readonly string[];
  readonly isCompared: (side: Side, file: number) => boolean;
  /** Both sides have the same imports, for the same files. */
  readonly importsAlike: boolean;
  readonly notes: readonly string[];
}

/** What was not read alike on both sides, and must not pass for added, removed or unchanged code. */
export async function findBlindSpots(base: Side, head: Side): Promise<BlindSpots> {
  const reposOf = ({ snapshot }: Side): string[] => snapshot.manifest.repos.map(({ name }) => name);
  const oneSided = [...reposOf(base), ...reposOf(head)].filter(
    (repo) => !reposOf(base).includes(repo) || !reposOf(head).includes(repo),
  );
  const keyOf = ({ repo, path }: Pick<SkippedRow, "repo" | "path">): string => `${repo}/${path}`;
  const [skippedBefore, skippedAfter, diagnostics, imports] = await Promise.all([
    base.snapshot.rows("skipped"),
    head.snapshot.rows("skipped"),
    head.snapshot.rows("diagnostics"),
    compareImports(base, head),
  ]);
  const [unreadBefore, unreadAfter] = [new Set(skippedBefore.map(keyOf)), new Set(skippedAfter.map(keyOf))];
  const [before, after] = [hashesOf(base), hashesOf(head)];
  const unread = [...unreadAfter].filter((key) => !unreadBefore.has(key));
  const faulty = diagnostics.map(keyOf).filter((key) => after.has(key) && after.get(key) !== before.get(key));
  const stale = head.snapshot.staleRepos?.().map(({ repo }) => repo) ?? [];
  return {
    oneSided,
    importsAlike: imports.unlike.length === 0,
    isCompared: (side, file) =>
      !imports.isArtefact(side, file) &&
      !oneSided.includes(cell(side.files.repo, file)) &&
      !(side === base ? unreadAfter : unreadBefore).has(side.fileKey(file)),
    notes: [
      ...note("These repositories were last fetched long ago, so their part may be out of date", stale),
      ...note("Only one of the snapshots holds these repositories, so they were not compared", oneSided),
      ...note("These imports cover the two sides differently, which is not reported as a change", imports.unlike),
      ...note("These files were not read, so their effect is unknown", unread),
      ...note("These changed files were not fully understood, so some of their code may be missing", faulty),
      ...(base.snapshot.manifest.configDigest === head.snapshot.manifest.configDigest
        ? []
        : ["The snapshots were built with different configurations, which can itself make a difference."]),
    ],
  };
}

function hashesOf({ files, fileKey }: Side): Map<string, string> {
  return new Map(Array.from(files.hash, (hash, file) => [fileKey(file), hash]));
}

function note(lead: string, names: readonly string[]): string[] {
  const all = [...new Set(names)];
  const rest = all.length > NAMED ? ` and ${all.length - NAMED} more` : "";
  return all.length === 0 ? [] : [`${lead}: ${all.slice(0, NAMED).join(", ")}${rest}.`];
}

import { runGit } from "../../sources/run-git.ts";

export interface Commit {
  readonly name: string;
  readonly email: string;
  readonly changes: readonly Change[];
}

interface Change {
  readonly path: string;
  readonly renamedFrom?: string;
}

const MAX_COMMITS = 4000;
/** Spelled out so that no setting of the user's or the repository's changes the answer, or starts a program. */
const LOG = [
  "log",
  `--max-count=${MAX_COMMITS}`,
  "--no-merges",
  "--date-order",
  "--full-history",
  "--root",
  "--relative",
  "--name-status",
  "--no-follow",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--encoding=UTF-8",
  "-l1000",
  "-z",
  "--format=%x00%x01%P%x00%aN%x00%aE",
];

/** The commits that touch a folder, newest first, with paths from that folder and names through `.mailmap`. */
export async function readHistory(folder: string): Promise<Commit[]> {
  const [shallow, full] = await Promise.all([
    runGit(folder, ["rev-parse", "--is-shallow-repository"]),
    runGit(folder, [...LOG, "--find-renames", "HEAD", "--", "."]),
  ]);
  // A partial clone lacks the old contents that near renames are found by.
  const log = full.ok ? full : await runGit(folder, [...LOG, "--find-renames=100%", "HEAD", "--", "."]);
  if (!log.ok) return [];
  const isShallow = shallow.ok && shallow.output.trim() === "true";
  return log.output
    .split("\0\u0001")
    .slice(1)
    .flatMap((record) => {
      const [parents, name = "", email = "", ...fields] = record.split("\0");
      // Where a shallow clone is cut off, one commit seems to have written every file.
      return isShallow && parents === "" ? [] : [{ name, email, changes: changesOf(fields) }];
    });
}

function changesOf(fields: readonly string[]): Change[] {
  const changes: Change[] = [];
  let at = 0;
  const nextPath = (): string => (fields[at++] ?? "").normalize("NFC");
  while (at < fields.length - 1) {
    const status = fields[at++]?.trim() ?? "";
    if (status === "") continue;
    const renamedFrom = status.startsWith("R") ? nextPath() : undefined;
    changes.push({ renamedFrom, path: nextPath() });
  }
  return changes;
}

import type { Repo } from "../../../schemas/estate.ts";
import type { AuthorRow, FileRow } from "../../../schemas/tables.ts";
import { compareText } from "../../text/compare-text.ts";
import { type Commit, readHistory } from "./read-history.ts";

/** Commits by author, by a file's present path. */
type Tally = Map<string, Map<string, number>>;

const BOT = /\[bot\]|(^|[\s._-])bot($|[\s@._-])|^(dependabot|renovate|greenkeeper|github[- ]actions|semantic-release)/i;

/** Each file's primary author. */
export async function learning(
  repos: readonly Repo[],
  files: readonly Pick<FileRow, "file" | "repo" | "path">[],
): Promise<AuthorRow[]> {
  const tallies = new Map(
    await Promise.all(
      repos.map(async ({ name, folder, commit }) => [name, tally(commit ? await readHistory(folder) : [])] as const),
    ),
  );
  return files.map(({ file, repo, path }) => {
    const ranked = [...(tallies.get(repo)?.get(path) ?? [])].toSorted((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
    const [author, commits] = ranked[0] ?? ["unknown", 0];
    return { file, author, commits };
  });
}

function tally(newestFirst: readonly Commit[]): Tally {
  const counts: Tally = new Map();
  // Null where the file that had a path was replaced by one renamed to it.
  const presentPath = new Map<string, string | null>();
  for (const { name, email, changes } of newestFirst) {
    const touched = changes.map((change) => {
      const known = presentPath.get(change.path);
      return { ...change, present: known === undefined ? change.path : known };
    });
    for (const { path, renamedFrom } of touched) if (renamedFrom) presentPath.set(path, null);
    for (const { present, renamedFrom } of touched) if (renamedFrom) presentPath.set(renamedFrom, present);
    if (BOT.test(name) || BOT.test(email)) continue;
    for (const { present } of touched) {
      if (present === null) continue;
      const authors = counts.get(present) ?? new Map<string, number>();
      counts.set(present, authors.set(name, (authors.get(name) ?? 0) + 1));
    }
  }
  return counts;
}

import { writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { BASELINE_FILE } from "../../schemas/baseline.ts";
import { type Config, CONFIG_FILE } from "../../schemas/config.ts";
import { UserError } from "../../schemas/user-error.ts";
import { isInside } from "../sources/is-inside.ts";
import { readConfig } from "../sources/read-config.ts";
import { runGit, runGitForBytes } from "../sources/run-git.ts";

interface Settings {
  /** What to give `diff` as its configuration and as its folders. */
  readonly file: string;
  readonly dirs: readonly string[];
  /** For the reviewer, in Markdown. */
  readonly note?: string;
}

const EDITED =
  "> This change edits throughline's configuration or baseline. The report was made with those of the base branch.";

/**
 * Copies the base branch's configuration and baseline into `scratch`. A pull request's own could exclude its files,
 * accept its findings, or name a repository for the token to read.
 */
export async function configFromBase(
  checkout: string,
  base: string,
  given: string | undefined,
  scratch: string,
): Promise<Settings> {
  const original = resolve(checkout, given || CONFIG_FILE);
  const home = dirname(original);
  if (!isInside(checkout, original)) {
    return { file: original, dirs: dirsFor(withWholePaths(readConfig(original), home), checkout) };
  }
  const inGit = (path: string): string => `./${relative(checkout, path).split(sep).join("/")}`;
  const paths = [inGit(original), inGit(join(home, BASELINE_FILE))];
  const [stored, baseline] = await Promise.all(
    paths.map((path) => runGitForBytes(checkout, ["cat-file", "blob", `${base}:${path}`], {})),
  );
  const edited = await runGit(checkout, ["diff", "--name-only", `${base}...HEAD`, "--", ...paths]);
  const note = edited.ok && edited.output !== "" ? EDITED : undefined;
  if (given && !stored?.ok && note === undefined) {
    throw new UserError(`The base branch has no ${given}.`, "Give the configuration's path in the repository.");
  }

  const file = join(scratch, CONFIG_FILE);
  writeFileSync(file, stored?.ok ? stored.output : "{}");
  const config = withWholePaths(readCopy(file, `${given || CONFIG_FILE} on the base branch`), home);
  writeFileSync(file, JSON.stringify(config));
  if (baseline?.ok) writeFileSync(join(scratch, BASELINE_FILE), baseline.output);
  return { file, dirs: dirsFor(config, checkout), note };
}

function readCopy(file: string, shown: string): Config {
  try {
    return readConfig(file);
  } catch (error) {
    throw error instanceof UserError
      ? new UserError(
          error.message.replace(file, () => shown),
          error.fix,
        )
      : error;
  }
}

/** Folders are relative to where the file belongs, not to its copy. */
function withWholePaths(config: Config, home: string): Config {
  const repos = config.repos
    ?.map((entry) => (typeof entry === "string" ? { folder: entry } : entry))
    .map((repo) => (repo.folder === undefined ? repo : { ...repo, folder: resolve(home, repo.folder) }));
  return { ...config, repos };
}

/** The checkout is one repository, unless the configuration divides it into several. */
function dirsFor({ repos = [] }: Config, checkout: string): string[] {
  const folders = repos.flatMap((repo) => (typeof repo === "string" ? repo : (repo.folder ?? [])));
  const parts = folders.filter((folder) => isInside(checkout, folder));
  return parts.length > 0 ? [] : [checkout];
}

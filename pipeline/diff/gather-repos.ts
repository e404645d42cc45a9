import { existsSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { RepoConfig } from "../../schemas/config.ts";
import { detectRepos } from "../sources/detect-repos.ts";
import { nameOfUrl, remoteIdentity } from "../sources/git-url.ts";
import { inspectRepo } from "../sources/inspect-repo.ts";
import { locateRepos, type RepoLocation } from "../sources/locate-repos.ts";

export interface Gathered {
  /** Sorted by name. */
  readonly repos: readonly RepoLocation[];
  /** The names of those whose working tree holds the change. */
  readonly changing: ReadonlySet<string>;
  /** Configured as folders that this machine lacks. */
  readonly absent: readonly string[];
}

type Folder = Extract<RepoLocation, { kind: "folder" }>;

/** The configured repositories, with each of `dirs` in the place of the one that it is a checkout of. */
export async function gatherRepos(
  dirs: readonly string[],
  configured: readonly (string | RepoConfig)[],
  { home, cwd }: { readonly home: string; readonly cwd: string },
): Promise<Gathered> {
  const entries = configured.map((entry) => (typeof entry === "string" ? { folder: entry } : entry));
  const isAbsent = ({ folder }: RepoConfig): boolean =>
    folder !== undefined && !folder.includes(":/") && !existsSync(resolve(home, folder));
  const present = locateRepos(
    entries.filter((entry) => !isAbsent(entry)),
    home,
  );
  const absent = entries.filter(isAbsent).map(({ name, folder = "" }) => name ?? basename(resolve(home, folder)));

  const given = new Map<Folder, string>();
  for (const dir of foldersOf(locateRepos(dirs, cwd)))
    given.set(dir, (await nameFor(dir, present, absent)) ?? dir.name);
  if (dirs.length === 0) {
    const folders = foldersOf(entries.length > 0 ? present : locateRepos(detectRepos(home), home));
    for (const folder of folders) given.set(folder, folder.name);
    const here: Folder = { kind: "folder", name: basename(cwd), folder: realpathSync(cwd) };
    const name = existsSync(join(cwd, ".git")) ? await nameFor(here, present, absent) : undefined;
    if (name !== undefined && !folders.some((it) => it.name === name)) given.set(here, name);
  }

  const changing = new Set(given.values());
  const all = [
    ...[...given].map(([{ folder }, name]) => ({ name, folder })),
    ...present.filter(({ name }) => !changing.has(name)),
  ];
  return { repos: locateRepos(all, home), changing, absent: absent.filter((name) => !changing.has(name)) };
}

function foldersOf(repos: readonly RepoLocation[]): Folder[] {
  return repos.filter((repo) => repo.kind === "folder");
}

/** A runner picks the name of its checkout's folder, so the remote counts for more. */
async function nameFor(
  dir: Folder,
  present: readonly RepoLocation[],
  absent: readonly string[],
): Promise<string | undefined> {
  const same = foldersOf(present).find(({ folder }) => folder === dir.folder);
  const names = [...present.map(({ name }) => name), ...absent];
  if (same || names.length === 0) return same?.name;
  const { remotes } = await inspectRepo(dir.folder);
  const urls = present.filter((repo) => repo.kind === "url");
  const identities = remotes.map((remote) => remoteIdentity(remote).toLowerCase());
  const byRemote = urls.filter(({ url }) => identities.includes(remoteIdentity(url).toLowerCase()));
  const known = [dir.name, ...remotes.map(nameOfUrl)].map((name) => name.toLowerCase());
  return (
    (byRemote.find(({ name }) => name === dir.name) ?? byRemote[0])?.name ??
    known.map((name) => names.find((it) => it.toLowerCase() === name)).find((name) => name !== undefined) ??
    urls.find(({ url }) => known.includes(nameOfUrl(url).toLowerCase()))?.name
  );
}

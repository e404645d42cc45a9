import { readFileSync, statSync, type Stats } from "node:fs";
import path from "node:path";
import type { ChangedFile, Currency } from "../../../schemas/answers/tool-answer.ts";
import type { Latest } from "../../../schemas/manifest.ts";
import { cell } from "../../graph/cell.ts";
import { remember } from "../../snapshot/remember.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { decodeText } from "../../sources/decode-text.ts";
import { sha256 } from "../../sources/sha256.ts";
import { isRecord } from "../../text/is-record.ts";
import { withoutConnections } from "../../text/scan-prisma.ts";

interface BuiltFile {
  readonly repo: string;
  readonly path: string;
  readonly hash: string;
  readonly isPrisma: boolean;
  /** The last comparison, and the size and times that it holds for. */
  seen?: { readonly stamp: string; readonly isSame: boolean };
}

/** A build reads nothing larger. */
const MOST_BYTES = 32 * 1024 * 1024;
/** A file this young can be written again within one tick of a coarse clock. */
const SETTLED_MILLISECONDS = 2000;

const loadFiles = remember(async (snapshot: Snapshot): Promise<ReadonlyMap<string, BuiltFile>> => {
  const files = await snapshot.columns("files", ["repo", "path", "hash", "language", "lines", "imported_from"]);
  return new Map(
    Array.from(files.path).flatMap((inRepo, row) => {
      // An import can name a file that was never in the repository.
      const from = files.imported_from[row];
      if (from === "openapi" || (from !== null && files.lines[row] === 0)) return [];
      const repo = cell(files.repo, row);
      const file = { repo, path: inRepo, hash: cell(files.hash, row), isPrisma: files.language[row] === "prisma" };
      return [[`${repo}/${inRepo}`, file] as const];
    }),
  );
}, new WeakMap());

/** How old the snapshot is, and which of the files that an answer names are no longer as they were built. */
export async function checkCurrency(
  answer: unknown,
  snapshot: Snapshot,
  run: Latest["run"],
  now: number,
): Promise<Currency> {
  const built = await loadFiles(snapshot);
  const folders = new Map(Object.entries(run.folders).filter(([, folder]) => statsOf(folder)?.isDirectory()));
  const named = [...filesIn(answer)].flatMap((key) => built.get(key) ?? []);
  const repos = named.length > 0 ? named.map(({ repo }) => repo) : snapshot.manifest.repos.map(({ name }) => name);
  const changedFiles = named.flatMap((file): ChangedFile[] => {
    const folder = folders.get(file.repo);
    const change = folder === undefined ? undefined : changeOf(file, path.join(folder, file.path), now);
    return change ? [{ repo: file.repo, path: file.path, change }] : [];
  });
  return {
    builtAt: run.finishedAt,
    ageSeconds: Math.max(0, Math.floor((now - Date.parse(run.finishedAt)) / 1000) || 0),
    changedFiles,
    uncheckedRepos: [...new Set(repos)].filter((name) => !folders.has(name)),
  };
}

/** As `repo/path`. */
export function filesIn(value: unknown, found = new Set<string>()): Set<string> {
  if (isRecord(value) && typeof value.repo === "string" && typeof value.path === "string") {
    found.add(`${value.repo}/${value.path}`);
  }
  if (typeof value === "object" && value !== null) for (const inner of Object.values(value)) filesIn(inner, found);
  return found;
}

function changeOf(file: BuiltFile, location: string, now: number): ChangedFile["change"] | undefined {
  const stats = statsOf(location);
  if (!stats?.isFile()) return "gone";
  const stamp = `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  const isSame =
    file.seen?.stamp === stamp ? file.seen.isSame : stats.size <= MOST_BYTES && hashOf(file, location) === file.hash;
  if (now - stats.ctimeMs > SETTLED_MILLISECONDS) file.seen = { stamp, isSame };
  return isSame ? undefined : "edited";
}

function hashOf({ isPrisma }: BuiltFile, location: string): string | undefined {
  try {
    const text = decodeText(readFileSync(location));
    if (text === undefined) return undefined;
    return sha256(isPrisma ? withoutConnections(text) : text).slice(0, 32);
  } catch {
    return undefined;
  }
}

function statsOf(location: string): Stats | undefined {
  try {
    return statSync(location, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

import { existsSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, posix, resolve } from "node:path";
import { unzipSync } from "fflate";
import { UserError } from "../../schemas/user-error.ts";
import { openLatest } from "../snapshot/open-latest.ts";
import { openSnapshot } from "../snapshot/open-snapshot.ts";
import type { ReadBytes, Snapshot } from "../snapshot/snapshot.ts";
import { messageOf } from "../text/message-of.ts";

interface Archive {
  /** Paths that may be a `latest.json` or a `manifest.json`. */
  readonly paths: readonly string[];
  readonly read: ReadBytes;
}

const DIGEST = /^[0-9a-f]{64}$/;
const DIGEST_PREFIX = /^[0-9a-f]{4,64}$/;
/** Enough for `artifact/site/data/<digest>`. */
const MAX_DEPTH = 4;
const NEVER_OUTPUT = /^(\..*|node_modules|cache)$/;
const MAX_ENTRY_BYTES = 2 ** 30;
const GIVE = "Give an output folder, a snapshot's folder, a zip of either, or the digest of a snapshot under `--out`.";

/** The snapshot that an argument of `diff A B` stands for. A downloaded artifact may wrap it in further folders. */
export async function openSide(argument: string, outFolder: string): Promise<Snapshot> {
  const place = existsSync(argument) ? resolve(argument) : byDigest(argument, outFolder);
  const { paths, read } = statSync(place).isDirectory() ? folderAt(place) : await zipAt(place);
  const latest = nearest(paths, "latest.json");
  const roots = latest.length > 0 ? latest : nearest(paths, "manifest.json");
  const [root] = roots;
  if (root === undefined) throw new UserError(`There is no snapshot in ${place}.`, GIVE);
  if (roots.length > 1)
    throw new UserError(`${place} holds several snapshots: ${roots.join(", ")}.`, "Give one of them.");
  const inside: ReadBytes = (path) => read(posix.join(root, path));
  if (latest.length > 0) return openLatest(inside, place);
  return openSnapshot(inside, DIGEST.exec(basename(join(place, root)))?.[0]);
}

function byDigest(prefix: string, outFolder: string): string {
  const snapshots = join(outFolder, "snapshots");
  const kept = existsSync(snapshots) ? readdirSync(snapshots).filter((name) => DIGEST.test(name)) : [];
  const [match, another] = kept.filter((name) => DIGEST_PREFIX.test(prefix) && name.startsWith(prefix));
  if (another !== undefined) throw new UserError(`Several digests start with ${prefix}.`, "Give more of it.");
  if (match !== undefined) return join(snapshots, match);
  throw new UserError(
    `${prefix} is neither a path nor a snapshot in ${outFolder}.`,
    `${GIVE} To compare with a git ref, use \`--base\`.`,
  );
}

/** The least deep folders that hold a file of that name. */
function nearest(paths: readonly string[], name: string): string[] {
  const found = paths.filter((path) => posix.basename(path) === name);
  const least = Math.min(...found.map((path) => path.split("/").length));
  return found.filter((path) => path.split("/").length === least).map((path) => posix.dirname(path));
}

function folderAt(folder: string): Archive {
  const walk = (prefix: string, depth: number): string[] => {
    const entries = readdirSync(join(folder, prefix), { withFileTypes: true });
    if (entries.some(({ name }) => name === "latest.json")) return [`${prefix}latest.json`];
    return entries.flatMap((entry) => {
      if (!entry.isDirectory()) return [prefix + entry.name];
      return depth < MAX_DEPTH && !NEVER_OUTPUT.test(entry.name) ? walk(`${prefix}${entry.name}/`, depth + 1) : [];
    });
  };
  return { paths: walk("", 0), read: (path) => readFile(join(folder, path)) };
}

/** Nothing is unpacked to disk, so the names inside cannot lead anywhere. */
async function zipAt(file: string): Promise<Archive> {
  const zip = await readFile(file);
  const names = new Map<string, string>();
  try {
    unzipSync(zip, {
      filter({ name, originalSize }) {
        // Windows PowerShell writes backslashes.
        if (originalSize <= MAX_ENTRY_BYTES) names.set(posix.normalize(name.replaceAll("\\", "/")), name);
        return false;
      },
    });
  } catch (error) {
    throw new UserError(`${file} cannot be read as a zip: ${messageOf(error)}.`, GIVE);
  }
  return {
    paths: [...names.keys()].filter((path) => !path.split("/").some((part) => NEVER_OUTPUT.test(part))),
    async read(path) {
      const wanted = names.get(path);
      const [bytes] = Object.values(unzipSync(zip, { filter: ({ name }) => name === wanted }));
      if (bytes) return bytes;
      throw new Error("it is not in the zip");
    },
  };
}

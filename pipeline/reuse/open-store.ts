import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { newDraft, sweepDrafts } from "../state/cache-drafts.ts";

export interface Store {
  /** Undefined if it is missing, damaged or in another format. */
  readonly get: (digest: string) => Promise<Buffer | undefined>;
  readonly put: (digest: string, parts: readonly Buffer[]) => Promise<void>;
}

const FORMAT = 1;
const HEADER_BYTES = headerOf([]).length;
const ENTRY = /^[0-9a-f]{64}$/;

/**
 * A folder of the cache with one file for each digest, of which the last `kept` to be used stay. Runs may share it.
 * Any fault in it, a full disk included, costs time and nothing else.
 */
export function openStore(folder: string, kept: number): Store {
  return {
    async get(digest) {
      const file = join(folder, digest);
      const bytes = await readFile(file).catch(() => undefined);
      const content = bytes?.subarray(HEADER_BYTES);
      if (!content || !bytes?.subarray(0, HEADER_BYTES).equals(headerOf([content]))) return undefined;
      await utimes(file, new Date(), new Date()).catch(() => undefined);
      return content;
    },
    async put(digest, parts) {
      const draft = newDraft(folder);
      try {
        await mkdir(folder, { recursive: true });
        await writeFile(draft, Buffer.concat([headerOf(parts), ...parts]));
        await rename(draft, join(folder, digest));
        await prune(folder, kept);
      } catch {
        await rm(draft, { force: true }).catch(() => undefined);
      }
    },
  };
}

function headerOf(parts: readonly Buffer[]): Buffer {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return Buffer.from(`throughline ${FORMAT} ${hash.digest("hex")}\n`);
}

async function prune(folder: string, kept: number): Promise<void> {
  const files = await Promise.all(
    (await readdir(folder)).map(async (name) => ({ name, time: (await stat(join(folder, name))).mtimeMs })),
  );
  const unused = files.filter(({ name }) => ENTRY.test(name)).toSorted((a, b) => b.time - a.time);
  await Promise.all(unused.slice(kept).map(({ name }) => rm(join(folder, name), { force: true })));
  sweepDrafts(folder);
}

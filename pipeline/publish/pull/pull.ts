import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import PQueue from "p-queue";
import type { Latest } from "../../../schemas/manifest.ts";
import { readVersion } from "../../sources/read-version.ts";
import { sha256 } from "../../sources/sha256.ts";
import { makeFolder } from "../prepare-out.ts";
import { publishSealed } from "../publish.ts";
import { readLatest } from "../read-latest.ts";
import { withOutLock } from "../with-out-lock.ts";
import { findOffer, type Offer, refusal } from "./find-offer.ts";
import { openSource, type Source } from "./open-source.ts";

/** What `pull --json` prints, with `staleRepos`. */
interface Pulled {
  readonly snapshot: string;
  readonly previous: string | null;
  readonly from: string;
  readonly repos: Offer["manifest"]["repos"];
  readonly downloadedBytes: number;
  readonly withheld: readonly string[];
}

const DOWNLOADS = 4;

/** Publishes in `outFolder` the snapshot that is published at `place`, once every file of it has been verified. */
export async function pull(
  place: string,
  outFolder: string,
  afterwards: (digest: string) => Promise<void>,
  token?: string,
): Promise<Pulled> {
  const source = openSource(place, token);
  const offer = await findOffer(source);
  makeFolder(outFolder, "--out");
  return withOutLock(outFolder, async () => {
    const start = performance.now();
    const previous = await readLatest(outFolder);
    const local = [offer.digest, previous?.digest ?? []].flat().map((digest) => join(outFolder, "snapshots", digest));
    let copied: Copied = { downloadedBytes: 0, withheld: [] };
    const stage = async (folder: string): Promise<string> => {
      copied = await copyFiles(source, offer, local, folder);
      return offer.digest;
    };
    const record = (): Latest["run"] => ({
      version: readVersion(),
      finishedAt: new Date().toISOString(),
      folders: {},
      milliseconds: { pull: Math.round(performance.now() - start) },
      freshness: offer.freshness,
      forges: offer.forges,
      pulledFrom: source.shown,
      withheld: copied.withheld,
    });
    const snapshot = await publishSealed(outFolder, stage, record);
    await afterwards(snapshot);
    return { snapshot, previous: previous?.digest ?? null, from: source.shown, repos: offer.manifest.repos, ...copied };
  });
}

interface Copied {
  downloadedBytes: number;
  readonly withheld: string[];
}

/** A file that one of the `local` snapshots already holds is not downloaded. */
async function copyFiles(source: Source, offer: Offer, local: readonly string[], folder: string): Promise<Copied> {
  const copied: Copied = { downloadedBytes: 0, withheld: [] };
  const save = async (path: string, bytes: Buffer): Promise<void> => {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes);
  };
  const copy = async (path: string, listed: { bytes: number; sha256: string }): Promise<void> => {
    for (const snapshot of local) {
      const own = await readFile(join(snapshot, path)).catch(() => undefined);
      if (own?.length === listed.bytes && sha256(own) === listed.sha256) return save(path, own);
    }
    if (offer.withheld.includes(path)) return void copied.withheld.push(path);
    const bytes = await source.read(`${offer.folder}/${path}`, listed.bytes);
    if (!bytes) throw refusal(source, `${path} is missing`);
    if (bytes.length !== listed.bytes) throw refusal(source, `${path} is not ${listed.bytes} bytes long`);
    if (sha256(bytes) !== listed.sha256) throw refusal(source, `${path} does not match its hash`);
    copied.downloadedBytes += bytes.length;
    return save(path, bytes);
  };

  const queue = new PQueue({ concurrency: DOWNLOADS });
  try {
    await queue.addAll(
      Object.entries(offer.manifest.files).map(
        ([path, listed]) =>
          () =>
            copy(path, listed),
      ),
    );
  } finally {
    // After a failure, nothing may still be writing when the folder is removed.
    queue.clear();
    await queue.onIdle();
  }
  await save("manifest.json", offer.manifestBytes);
  // Files finish in any order.
  return { ...copied, withheld: copied.withheld.toSorted() };
}

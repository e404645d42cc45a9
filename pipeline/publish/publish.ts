import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Latest, SNAPSHOT_FORMAT } from "../../schemas/manifest.ts";
import { isWholeCopy, sealSnapshot, type SnapshotFacts } from "./seal-snapshot.ts";

interface Publication {
  readonly facts: SnapshotFacts;
  /** Writes the snapshot's files into an empty folder. */
  readonly fill: (folder: string) => Promise<void>;
  /** Called last, so that its timings cover `fill`. */
  readonly record: () => Latest["run"];
}

/** Older ones stay a while for readers that opened them before the publish. */
const KEPT_SNAPSHOTS = 4;
const DIGEST = /^[0-9a-f]{64}$/;

/**
 * Stages, verifies and publishes a snapshot, and returns its digest. Readers see nothing of it until `latest.json`
 * is replaced. The caller holds the run lock.
 */
export async function publish(outFolder: string, { facts, fill, record }: Publication): Promise<string> {
  const scratch = join(outFolder, ".staging");
  const staged = join(scratch, "snapshot");
  const snapshots = join(outFolder, "snapshots");
  await rm(scratch, { recursive: true, force: true });
  await mkdir(staged, { recursive: true });
  await mkdir(snapshots, { recursive: true });
  try {
    await fill(staged);
    const digest = await sealSnapshot(staged, facts);
    const published = join(snapshots, digest);
    if (!(await isWholeCopy(staged, published))) {
      if (existsSync(published)) await rename(published, join(scratch, "damaged"));
      await rename(staged, published);
    }
    await utimes(published, new Date(), new Date());
    const latest: Latest = { format: SNAPSHOT_FORMAT, digest, run: record() };
    await writeFile(join(scratch, "latest.json"), `${JSON.stringify(latest, null, 2)}\n`, { flush: true });
    await rename(join(scratch, "latest.json"), join(outFolder, "latest.json"));
    await retire(snapshots, digest, scratch);
    return digest;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Moves old snapshots away in one step each, so that none is ever seen half deleted. */
async function retire(snapshots: string, current: string, scratch: string): Promise<void> {
  const names = (await readdir(snapshots)).filter((name) => DIGEST.test(name) && name !== current);
  const dated = await Promise.all(
    names.map(async (name) => ({ name, time: (await stat(join(snapshots, name))).mtimeMs })),
  );
  const old = dated.toSorted((a, b) => b.time - a.time).slice(KEPT_SNAPSHOTS - 1);
  // Windows will not move a folder that a reader has open; the next build tries again.
  await Promise.allSettled(old.map(({ name }) => rename(join(snapshots, name), join(scratch, name))));
}

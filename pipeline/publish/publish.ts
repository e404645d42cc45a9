import { mkdir, rm, utimes } from "node:fs/promises";
import { join } from "node:path";
import { type Latest, SNAPSHOT_FORMAT } from "../../schemas/manifest.ts";
import { SPARE_LATEST, STAGING } from "../../schemas/out-folder.ts";
import { replaceJson } from "../state/replace-json.ts";
import { hasLostLock, requireLock } from "../state/run-lock.ts";
import { writeFailure } from "../state/write-failure.ts";
import { discard } from "./discard.ts";
import { placeSnapshot } from "./place-snapshot.ts";
import { readLatest } from "./read-latest.ts";
import { retire } from "./retire.ts";
import { sealSnapshot, type SnapshotFacts } from "./seal-snapshot.ts";

interface Publication {
  readonly facts: SnapshotFacts;
  /** Writes the snapshot's files into an empty folder. */
  readonly fill: (folder: string) => Promise<void>;
  /** Called last, so that its timings cover `fill`. */
  readonly record: () => Latest["run"];
}

/** Older ones stay a while for readers that opened them before the publish. */
const KEPT_SNAPSHOTS = 4;

/**
 * Stages, verifies and publishes a snapshot, and returns its digest. Readers see nothing of it until `latest.json`
 * is replaced. The caller holds the run lock.
 */
export function publish(outFolder: string, { facts, fill, record }: Publication): Promise<string> {
  const stage = async (folder: string): Promise<string> => {
    await fill(folder);
    return sealSnapshot(folder, facts);
  };
  return publishSealed(outFolder, stage, record);
}

/** The same where `stage` writes the manifest too, has verified the folder, and returns the digest. */
export async function publishSealed(
  outFolder: string,
  stage: (folder: string) => Promise<string>,
  record: Publication["record"],
): Promise<string> {
  const scratch = join(outFolder, STAGING);
  const staged = join(scratch, "snapshot");
  requireLock(outFolder);
  try {
    await rm(staged, { recursive: true, force: true });
    await mkdir(staged, { recursive: true });
    await mkdir(join(outFolder, "snapshots"), { recursive: true });
    const digest = await stage(staged);
    requireLock(outFolder);
    await placeSnapshot(staged, join(outFolder, "snapshots", digest));
    await pointAt(outFolder, digest, record());
    return digest;
  } catch (error) {
    throw writeFailure(outFolder, error);
  } finally {
    if (!hasLostLock(outFolder)) await discard(scratch);
  }
}

/** Makes a snapshot that is in place the published one, and retires the oldest. The caller holds the run lock. */
export async function pointAt(outFolder: string, digest: string, run: Latest["run"]): Promise<void> {
  // A build by hand must not throw away the history that `nightly` keeps, or forget where its state is.
  const earlier = ((await readLatest(outFolder)) ?? (await readLatest(outFolder, SPARE_LATEST)))?.run;
  const [keep, state] = [run.keep ?? earlier?.keep, run.state ?? earlier?.state];
  const latest: Latest = { format: SNAPSHOT_FORMAT, digest, run: { ...run, keep, state } };
  requireLock(outFolder);
  await utimes(join(outFolder, "snapshots", digest), new Date(), new Date());
  if ((keep ?? state) !== undefined) await replaceJson(join(outFolder, SPARE_LATEST), latest);
  await replaceJson(join(outFolder, "latest.json"), latest);
  await retire(outFolder, digest, keep ?? KEPT_SNAPSHOTS);
}

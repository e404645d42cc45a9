import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Damage, type Verification, type VerifiedSnapshot, VERIFY_FORMAT } from "../../schemas/answers/verify.ts";
import { Latest, Manifest, PRIVATE_FILES } from "../../schemas/manifest.ts";
import { UserError } from "../../schemas/user-error.ts";
import { checkFile, MISSING } from "../snapshot/check-file.ts";
import { noSnapshot } from "../snapshot/open-latest.ts";
import { readVersioned } from "../snapshot/verify.ts";
import { sha256 } from "../sources/sha256.ts";
import { compareText } from "../text/compare-text.ts";

/** The published snapshot, unless the start of a digest names another or `all` are wanted. */
interface Choice {
  readonly snapshot?: string;
  readonly all?: boolean;
}

interface Checked {
  readonly summary: VerifiedSnapshot;
  readonly damaged: readonly Damage[];
}

const DIGEST = /^[0-9a-f]{64}$/;

/** Reads every file of the chosen snapshots. It takes no lock, and starts again if a publish got in its way. */
export async function verifySnapshots(out: string, choice: Choice): Promise<Verification> {
  const readRecord = (): Promise<Uint8Array | string> => checkFile((path) => readFile(join(out, path)), "latest.json");
  for (;;) {
    const record = await readRecord();
    const verification = await verify(out, record, choice);
    if (verification.whole || String(record) === String(await readRecord())) return verification;
  }
}

async function verify(out: string, record: Uint8Array | string, { snapshot, all }: Choice): Promise<Verification> {
  const names = await readdir(join(out, "snapshots")).catch(() => []);
  const kept = names.filter((name) => DIGEST.test(name)).toSorted(compareText);
  if (record === MISSING && kept.length === 0) throw noSnapshot(out);
  const parsed = typeof record === "string" ? record : readVersioned(record, Latest);
  const latest = typeof parsed === "string" ? undefined : parsed;
  const known = [...new Set([...(latest ? [latest.digest] : []), ...kept])];
  const chosen = snapshot === undefined ? (all ? known : known.slice(0, latest ? 1 : 0)) : [named(known, snapshot)];

  const checked: Checked[] = [];
  for (const digest of chosen) {
    const result = await verifyOne(out, digest, latest);
    // An old one may have been retired just now.
    if (!all || result.summary.published || existsSync(join(out, "snapshots", digest))) checked.push(result);
  }
  const damaged = [
    ...(typeof parsed === "string" && snapshot === undefined ? [{ path: "latest.json", fault: parsed }] : []),
    ...checked.flatMap((it) => it.damaged),
  ];
  const snapshots = checked.map(({ summary }) => summary);
  return { format: VERIFY_FORMAT, whole: damaged.length === 0, snapshots, damaged };
}

function named(known: readonly string[], prefix: string): string {
  const [match, another] = known.filter((digest) => digest.startsWith(prefix));
  if (match !== undefined && another === undefined) return match;
  throw new UserError(
    `${match ? "More than one" : "No"} snapshot's digest starts with ${JSON.stringify(prefix)}.`,
    `Give one of ${known.map((digest) => digest.slice(0, 12)).join(", ")}.`,
  );
}

async function verifyOne(out: string, snapshot: string, latest: Latest | undefined): Promise<Checked> {
  const read = (path: string): Promise<Uint8Array> => readFile(join(out, "snapshots", snapshot, path));
  const published = snapshot === latest?.digest;
  const faults = new Map<string, string>();
  let files = 0;

  const manifest = manifestIn(await checkFile(read, "manifest.json"), snapshot);
  if (typeof manifest === "string") faults.set("manifest.json", manifest);
  else {
    files++;
    for (const [path, listed] of Object.entries(manifest.files)) {
      const content = await checkFile(read, path, listed);
      if (typeof content === "string") faults.set(path, content);
      else files++;
    }
  }

  // Only the published one has a record of its pull. An older one that lacks just what a site leaves out came that way.
  const absent = PRIVATE_FILES.filter((path) => faults.get(path) === MISSING);
  const wasPulled = absent.length === PRIVATE_FILES.length;
  const withheld = absent.filter((path) => (published ? latest.run.withheld?.includes(path) : wasPulled));
  const damaged = [...faults]
    .filter(([path]) => !withheld.includes(path))
    .map(([path, fault]): Damage => ({ path: `snapshots/${snapshot}/${path}`, fault }));
  return { summary: { snapshot, published, whole: damaged.length === 0, files, withheld }, damaged };
}

function manifestIn(bytes: Uint8Array | string, digest: string): Manifest | string {
  if (typeof bytes === "string") return bytes;
  return sha256(bytes) === digest ? readVersioned(bytes, Manifest) : "does not match the snapshot's name";
}

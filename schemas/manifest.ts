import { z } from "zod";
import { Forge } from "./forge.ts";
import { Freshness } from "./freshness.ts";

export const SNAPSHOT_FORMAT = 1;

/** Authors and commit messages name people, and a site is made to be shared, so a site leaves these out. */
export const PRIVATE_FILES: readonly string[] = [
  "authors.parquet",
  "commit_files.parquet",
  "commits.parquet",
  "people.parquet",
];

export const StageStatus = z.object({
  name: z.string(),
  status: z.enum(["ok", "skipped", "degraded", "failed"]),
  /** What is missing, and why. */
  message: z.string().optional(),
});
export type StageStatus = z.infer<typeof StageStatus>;

/** `manifest.json`. Its SHA-256 names the snapshot, so it holds no local path, date or timing. */
export const Manifest = z.object({
  format: z.int(),
  repos: z.array(z.object({ name: z.string(), commit: z.string().nullable() })),
  configDigest: z.string(),
  stages: z.array(StageStatus),
  rows: z.record(z.string(), z.int()),
  /** By path inside the snapshot's folder; a table is `<name>.parquet`. */
  files: z.record(z.string(), z.object({ bytes: z.int(), sha256: z.string() })),
});
export type Manifest = z.infer<typeof Manifest>;

/** `latest.json`: the published snapshot, and the record of the run that made it. */
export const Latest = z.object({
  format: z.int(),
  /** The snapshot is the folder `snapshots/<digest>`. */
  digest: z.string().regex(/^[0-9a-f]+$/),
  run: z.object({
    version: z.string(),
    finishedAt: z.string(),
    /** Where each repository was read from. */
    folders: z.record(z.string(), z.string()),
    /** Where each can be read in a browser, if that is known. */
    forges: z.record(z.string(), Forge).optional(),
    milliseconds: z.record(z.string(), z.number()),
    /** How many snapshots this folder keeps. `nightly` sets it, and later runs carry it on. */
    keep: z.int().min(1).optional(),
    /** A digest of all that the snapshot was built from. */
    inputs: z.string().optional(),
    /** The same for its graph alone, by which a diff knows its base. */
    graphInputs: z.string().optional(),
    /** The state folder: from the output folder if inside it, else absolute. Carried on too. */
    state: z.string().optional(),
    freshness: Freshness.optional(),
    /** Where `pull` had it from, without credentials. */
    pulledFrom: z.string().optional(),
    /** Files of the manifest that the source of a pull does not publish. */
    withheld: z.array(z.string()).optional(),
  }),
});
export type Latest = z.infer<typeof Latest>;

import { z } from "zod";

export const SNAPSHOT_FORMAT = 1;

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
    milliseconds: z.record(z.string(), z.number()),
  }),
});
export type Latest = z.infer<typeof Latest>;

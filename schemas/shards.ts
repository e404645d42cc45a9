import { z } from "zod";

export const PLAN_FORMAT = 1;
export const BUNDLE_FORMAT = 1;
const MAX_SHARDS = 999;

const ShardNumber = z.int().min(1).max(MAX_SHARDS);

/** All that decides the jobs and their results. It holds no local path or URL, so machines can compare it. */
export const Origin = z.object({
  version: z.string(),
  /** A digest of throughline's code and its libraries' versions. */
  code: z.string(),
  configDigest: z.string(),
  repos: z.array(
    z.object({
      name: z.string(),
      commit: z
        .string()
        .regex(/^[0-9a-f]{40,64}$/)
        .nullable(),
      /** A digest of the files that extraction reads. */
      sources: z.string(),
    }),
  ),
});
export type Origin = z.infer<typeof Origin>;

/** What `plan --json` prints, and `--plan` reads. Costs are estimates, and mean something only beside each other. */
export const Plan = z.object({
  format: z.int(),
  ...Origin.shape,
  shards: z
    .array(z.object({ shard: ShardNumber, jobs: z.int(), cost: z.int() }))
    .min(1)
    .max(MAX_SHARDS),
  /** A job is never split, so the slowest shard costs at least this. */
  largestJob: z.int(),
});
export type Plan = z.infer<typeof Plan>;

const BundledJob = z.object({
  id: z.string(),
  /** `done` is followed by facts, and a failure by its message. */
  outcome: z.enum(["done", "threw", "crashed"]),
  bytes: z.int().min(0),
});
export type BundledJob = z.infer<typeof BundledJob>;

export const BundleHeader = z
  .object({ ...Origin.shape, shard: ShardNumber, shards: ShardNumber, jobs: z.array(BundledJob) })
  .refine(({ shard, shards }) => shard <= shards);
export type BundleHeader = z.infer<typeof BundleHeader>;

/** What `extract --json` prints. */
export interface ShardSummary {
  readonly shard: number;
  readonly shards: number;
  readonly bundle: string;
  readonly bytes: number;
  readonly jobs: { readonly total: number; readonly cached: number };
  readonly warnings: readonly string[];
}

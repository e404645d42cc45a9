import { z } from "zod";

export const BASELINE_FILE = "throughline-baseline.json";
export const BASELINE_VERSION = 1;

/** What a team has decided about its findings. It stands beside the configuration, and is kept in version control. */
export const Baseline = z.strictObject({
  version: z.literal(BASELINE_VERSION),
  /** Fingerprints. `throughline baseline` replaces this list, and no other. */
  accepted: z.array(z.string()).default([]),
  dismissed: z.array(z.strictObject({ fingerprint: z.string(), reason: z.string().trim().min(1) })).default([]),
});
export type Baseline = z.infer<typeof Baseline>;

import { z } from "zod";

export const NIGHTLY_DEFAULTS = { keep: 7, maxAgeDays: 7 };

export const NightlyConfig = z.strictObject({
  keep: z.int().min(1).describe("How many snapshots to keep, the published one included.").optional(),
  maxAgeDays: z
    .number()
    .positive()
    .describe("Every answer names the repositories that were last fetched longer ago than this.")
    .optional(),
});

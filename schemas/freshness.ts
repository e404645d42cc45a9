import { z } from "zod";

/** When `nightly` last had each repository. It holds no URL or local path, so a site may carry it. */
export const Freshness = z.object({
  maxAgeDays: z.number().positive(),
  repos: z.array(
    z.object({
      repo: z.string(),
      fetchedAt: z.iso.datetime(),
      /** The last run could not fetch it, and kept the sources that it had. */
      stale: z.boolean(),
    }),
  ),
});
export type Freshness = z.infer<typeof Freshness>;

export const StaleRepo = z.object({
  repo: z.string(),
  fetchedAt: z.string(),
  days: z.int().describe("Whole days since then."),
  reason: z
    .enum(["fetch_failed", "not_refreshed"])
    .describe("The last nightly run could not fetch it, or this folder has had no run or pull since."),
});
export type StaleRepo = z.infer<typeof StaleRepo>;

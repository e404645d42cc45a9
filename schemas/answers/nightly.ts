// What `nightly --json` prints for a run.
import { z } from "zod";
import { TrendPoint } from "../state.ts";
import { Diff } from "./diff.ts";

export const NIGHTLY_FORMAT = 1;

export const NightlyReport = z.object({
  format: z.literal(NIGHTLY_FORMAT),
  snapshot: z.string().describe("The digest of the snapshot that is now published."),
  previous: z.string().nullable().describe("That of the last run; null for the first."),
  built: z.boolean().describe("False where nothing had changed, so that the build was skipped."),
  missing: z.array(z.string()).describe("What the snapshot lacks, if it is degraded."),
  repos: z.array(
    z.object({
      repo: z.string(),
      commit: z.string().nullable(),
      fetchedAt: z.string(),
      stale: z.boolean().describe("It could not be fetched, and its last sources were used."),
      error: z.string().nullable().describe("Why not."),
    }),
  ),
  trend: z.array(TrendPoint).describe("The figures of the snapshot before, if recorded, and of this one."),
  diff: Diff.nullable().describe("Null where the snapshot is the same, or there was none to compare with."),
  notes: z.array(z.string()),
});
export type NightlyReport = z.infer<typeof NightlyReport>;

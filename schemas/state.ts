// The files of the state folder, which outlive snapshots.
import { z } from "zod";

export const STATE_FORMAT = 1;

const Share = z.object({ found: z.int(), total: z.int() });

const Measures = z.object({
  recall: z
    .object({ symbols: z.int(), mean: z.number().nullable(), perfect: z.int(), zero: z.int() })
    .nullable()
    .describe("As `caller_recall_audit` gives it; null for a snapshot without source text."),
  coverage: z.object({ requests: Share, data: Share, routes: Share, procedures: Share }),
});
export type Measures = z.infer<typeof Measures>;

export const TrendPoint = z.object({
  at: z.iso.datetime(),
  snapshot: z.string().regex(/^[0-9a-f]+$/),
  version: z.string().describe("Of throughline, since an upgrade moves the figures too."),
  degraded: z.boolean(),
  ...Measures.shape,
});
export type TrendPoint = z.infer<typeof TrendPoint>;

const RecordedPoint = TrendPoint.extend({ repos: z.array(Measures.extend({ repo: z.string() })) });
export type RecordedPoint = z.infer<typeof RecordedPoint>;

const Fetch = z.object({ repo: z.string(), commit: z.string().nullable(), fetchedAt: z.iso.datetime() });
export type Fetch = z.infer<typeof Fetch>;

/** `trend.json`: a point for each snapshot that `nightly` published, oldest first. */
export const TrendFile = z.object({ format: z.int(), points: z.array(RecordedPoint) });

/** `fetches.json`: each repository's last successful fetch. */
export const FetchesFile = z.object({ format: z.int(), fetches: z.array(Fetch) });

export const Trend = z
  .array(TrendPoint)
  .describe("What `nightly` recorded, oldest first: the last ten, or all. Empty where the host has no state folder.");

// The dated learning snapshots in the state folder, and the question about them.
import { z } from "zod";
import { Answer, inRepo, paging } from "./answers/answer.ts";

export const LEARNING_TREND_FORMAT = 1;

export const TrendView = z.enum(["team", "developer"]);
export type TrendView = z.infer<typeof TrendView>;

const RecordedGap = z.object({
  key: z.string().describe("The same in every snapshot."),
  signal: z.string(),
  subject: z.string().describe("The dimension, the class of finding, or the like."),
  owner: z.string().nullable().describe("The team or the developer; null where it is everyone's."),
  repo: z.string().nullable(),
  layer: z.string().nullable(),
  score: z.number(),
});
export type RecordedGap = z.infer<typeof RecordedGap>;

/** What a snapshot could not see, or saw only in part. A null stands for every signal, or every repository. */
const Blind = z.object({ signal: z.string().nullable(), repo: z.string().nullable(), reason: z.string() });
export type Blind = z.infer<typeof Blind>;

export const LearningSnapshot = z.object({
  date: z.iso.date().describe("In UTC."),
  source: z.enum(["build", "backfill"]),
  snapshot: z.string().describe("The digest of the graph's snapshot."),
  repos: z.array(z.object({ name: z.string(), commit: z.string().nullable() })),
  /** The rubric's. */
  target: z.number().nullable(),
  /** A journal only grows, so fewer than before means that part of it is missing. */
  journalRecords: z.int(),
  /** Every one, and not only the top. */
  gaps: z.array(RecordedGap),
  /** Keys that had enough samples and met the target. */
  met: z.array(z.string()),
  absent: z.array(Blind).describe("What could not be measured, and why."),
});
export type LearningSnapshot = z.infer<typeof LearningSnapshot>;

/** One file for each view, oldest first. */
export const LearningTrendFile = z.object({ format: z.int(), snapshots: z.array(LearningSnapshot) });

export const GapStatus = z.enum(["new", "worsened", "improved", "resolved", "unchanged"]);
export type GapStatus = z.infer<typeof GapStatus>;

export const GapTrend = z.object({
  status: GapStatus.nullable().describe("Against the learning snapshot before; null where that cannot be told."),
  since: z.string().nullable().describe("The date of that snapshot."),
  previous: z.number().nullable().describe("The score then."),
  reason: z.string().nullable().describe("Why there is no status."),
});
export type GapTrend = z.infer<typeof GapTrend>;

export const LearningTrendInput = z.strictObject({
  by: TrendView.optional().describe(
    "Whose gaps to follow. By team, nobody is named; it is the default unless a developer is given.",
  ),
  team: z.string().optional().describe("Only this team's."),
  developer: z.string().optional().describe("Only this person's: a git name, an email or a token's id."),
  repo: inRepo,
  status: GapStatus.optional().describe("Only changes of this kind."),
  date: z.iso.date().optional().describe("The changes up to this day, as YYYY-MM-DD (default: the newest)."),
  ...paging(20),
});
export type LearningTrendInput = z.infer<typeof LearningTrendInput>;

export const LearningTrendAnswer = Answer.extend({
  by: TrendView,
  series: z
    .array(
      LearningSnapshot.pick({ date: true, source: true, absent: true }).extend({
        gaps: z.int().nullable(),
        score: z.number().nullable().describe("The sum over its gaps; null for a degraded snapshot."),
        signals: z.record(z.string(), z.number().nullable()).describe("The sum for each; null where it is absent."),
        changes: z
          .record(z.enum([...GapStatus.options, "unknown"]), z.int())
          .nullable()
          .describe("How many gaps have each status; null for the first."),
      }),
    )
    .describe("Every learning snapshot, oldest first."),
  date: z.string().nullable().describe("Of the snapshot whose changes are listed."),
  changes: z
    .array(
      RecordedGap.extend({
        ...GapTrend.shape,
        score: z.number().nullable().describe("0 once resolved; null where it could not be measured."),
        scores: z.array(z.number().nullable()).describe("One for each entry of the series."),
      }),
    )
    .describe("The largest change first; the unchanged and the unknown last."),
  reason: z.string().nullable().describe("Why there are no changes to give."),
});
export type LearningTrendAnswer = z.infer<typeof LearningTrendAnswer>;

/** What `learning backfill` did, oldest week first. */
export interface Backfill {
  readonly weeks: readonly {
    readonly date: string;
    readonly outcome: "recorded" | "kept" | "skipped" | "failed";
    readonly notes: readonly string[];
  }[];
}

// The answers that are drawn from the usage journal.
import { z } from "zod";
import { Synonym } from "../synonyms.ts";
import { Answer, paging } from "./answer.ts";

const days = z.int().min(1).max(3660);
const damaged = z.int().describe("Lines of the journal that could not be read, and count for nothing.");

export const TeamMetricsInput = z.strictObject({
  days: days.default(30).describe("How many days back to count."),
  by: z
    .enum(["developer", "team"])
    .default("developer")
    .describe("By team, the developers are left out and nobody is named."),
  ...paging(50),
});
export type TeamMetricsInput = z.infer<typeof TeamMetricsInput>;

const Figure = z.enum(["cacheHitRate", "medianTopScore", "activeDevelopers", "allShared", "revertRate", "tokenRatio"]);

const Usage = z.object({
  calls: z.int(),
  cacheHitRate: z.number().nullable().describe("The share of calls that a server had already answered."),
  medianTopScore: z.number().nullable().describe("Of the calls that rank, from 0 to 1."),
  activeDevelopers: z.int().nullable().describe("Those who called with a token of their own."),
  allShared: z.boolean().nullable().describe("No call came with a token, so developers cannot be told apart."),
  outcomes: z.object({ merged: z.int(), reverted: z.int(), abandoned: z.int(), unknown: z.int() }),
  revertRate: z.number().nullable().describe("Durability: reverted / (merged + reverted + abandoned)."),
  benches: z.int().describe("Tasks recorded by `bench_record`."),
  tokenRatio: z.number().nullable().describe("Their tokens with throughline / their tokens without it."),
  absent: z.array(z.object({ field: Figure, reason: z.string() })).describe("Why each null is null."),
});
export type Usage = z.infer<typeof Usage>;

export const TeamMetricsAnswer = Answer.extend({
  days: z.int(),
  since: z.iso.datetime().nullable().describe("Null where the host has no journal."),
  overall: Usage,
  teams: z.array(z.object({ team: z.string(), ...Usage.shape })).describe("Most calls first."),
  developers: z
    .array(z.object({ developer: z.string(), team: z.string(), ...Usage.shape }))
    .describe("Most calls first; empty by team."),
  daily: z.array(z.object({ day: z.iso.date(), calls: z.int() })).describe("The days, in UTC, that have calls."),
  damaged,
  notes: z.array(z.string()),
});
export type TeamMetricsAnswer = z.infer<typeof TeamMetricsAnswer>;

export const LearningActionsInput = z.strictObject({
  days: days.optional().describe("How many days back to look; the whole journal by default."),
  ...paging(20),
});
export type LearningActionsInput = z.infer<typeof LearningActionsInput>;

const Sign = z.enum(["next_query", "shared_words", "near_spelling", "thumbs_up", "repeated"]);
export type Sign = z.infer<typeof Sign>;

const Suggestion = Synonym.extend({
  confidence: z.enum(["likely", "possible"]).describe("`likely` takes two signs, or a near spelling."),
  signs: z.array(Sign).describe("What speaks for it."),
  times: z.int().describe("How often a miss was reworded so."),
  evidence: z
    .array(z.object({ missed: z.string(), hit: z.string(), hits: z.int(), seconds: z.int(), at: z.iso.datetime() }))
    .describe("The latest few of those times."),
});
export type Suggestion = z.infer<typeof Suggestion>;

const LearningAction = z.object({
  id: z.string().describe("What `throughline synonyms approve` takes, for a synonym."),
  kind: z.enum(["synonym", "recurring_miss", "thumbs_down"]),
  weight: z.int().describe("size + 2 * thumbsDown"),
  size: z.int().describe("Calls that missed, or hit poorly."),
  thumbsDown: z.int(),
  queries: z
    .array(z.object({ text: z.string().nullable(), digest: z.string().nullable(), count: z.int() }))
    .describe("The most frequent few. `text` is null where the journal kept none."),
  tools: z.array(z.string()),
  comments: z.array(z.string()).describe("The latest few that came with a thumbs-down."),
  lastAt: z.iso.datetime(),
  synonym: Suggestion.nullable(),
  nextStep: z.string(),
});
export type LearningAction = z.infer<typeof LearningAction>;

export const LearningActionsAnswer = Answer.extend({
  actions: z.array(LearningAction).describe("Heaviest first. They are proposals: nothing has been changed."),
  singleMisses: z.int().describe("Misses that are no action: asked once, not reworded, and with no thumbs-down."),
  damaged,
  notes: z.array(z.string()),
});
export type LearningActionsAnswer = z.infer<typeof LearningActionsAnswer>;

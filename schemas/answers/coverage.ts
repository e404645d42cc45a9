import { z } from "zod";
import { Answer, inRepo, paging, Place } from "./answer.ts";

export const Subject = z.enum(["requests", "data", "routes", "procedures"]);
export type Subject = z.infer<typeof Subject>;

export const CoverageInput = z.strictObject({
  repo: inRepo,
  only: Subject.optional().describe("List only the misses among these."),
  ...paging(40),
});
export type CoverageInput = z.infer<typeof CoverageInput>;

export const Tally = z.object({
  total: z.int().describe("`found`, `partly` and `missed` together."),
  found: z.int(),
  possible: z.int().describe("Those of `found` that have only `possible` edges."),
  partly: z.int().describe("Places with several targets, of which some were found."),
  missed: z.int(),
  outside: z.int().describe("Requests to hosts outside the estate. They are no failures, and not in `total`."),
});
export type Tally = z.infer<typeof Tally>;

export const Miss = Place.extend({
  subject: Subject,
  status: z.enum(["missed", "partly", "outside"]),
  name: z.string().describe("The route or procedure, or the call's patterns with `{}` for what is unknown."),
  reason: z.string(),
  fix: z.string().nullable(),
  suspect: Place.nullable().describe("An unresolved call that could be the missing client or caller."),
});
export type Miss = z.infer<typeof Miss>;

export const CoverageAnswer = Answer.extend({
  repos: z.array(z.object({ repo: z.string(), requests: Tally, data: Tally, routes: Tally, procedures: Tally })),
  reasons: z
    .array(Miss.pick({ subject: true, reason: true }).extend({ total: z.int() }))
    .describe("How many misses on all pages have each reason."),
  misses: z.array(Miss).describe("By subject, reason and place; requests to outside hosts last."),
  imports: z
    .record(z.string(), z.int())
    .optional()
    .describe("Imported files by kind, and those that `failed`. Absent where there are none."),
});
export type CoverageAnswer = z.infer<typeof CoverageAnswer>;

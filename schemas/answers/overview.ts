import { z } from "zod";
import { Trend } from "../state.ts";
import { Answer, paging } from "./answer.ts";

const Counts = z.record(z.string(), z.int());

export const OverviewInput = z.strictObject(paging(50));
export type OverviewInput = z.infer<typeof OverviewInput>;

export const OverviewAnswer = Answer.extend({
  repos: z.array(
    z.object({
      name: z.string(),
      commit: z.string().nullable(),
      files: z.int(),
      lines: z.int(),
      languages: Counts.describe("Files by language."),
      symbols: z.int(),
      kinds: Counts.describe("Symbols by kind, outside tests."),
    }),
  ),
  kinds: Counts.describe("Symbols by kind, outside tests."),
  relations: Counts.describe("Edges by relation."),
  links: z
    .array(z.object({ from: z.string(), to: z.string(), edges: z.int(), relations: Counts }))
    .describe("Edges from the repositories on this page to others."),
  uses: z.object({ bound: z.int(), candidates: z.int(), external: z.int(), unresolved: z.int() }),
  gapKinds: Counts,
  findings: Counts.describe("Open errors and warnings, by rule."),
  documents: Counts.optional().describe("By kind. Absent in an estate without documents."),
  imports: Counts.optional().describe("Imported files by kind, and those that `failed`. Absent where there are none."),
  diagnostics: Counts.describe("By code."),
  skipped: z.array(z.object({ language: z.string(), reason: z.string(), files: z.int() })),
  trend: Trend,
});
export type OverviewAnswer = z.infer<typeof OverviewAnswer>;

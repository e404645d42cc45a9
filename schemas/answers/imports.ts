import { z } from "zod";
import { ImportKind, ImportRow } from "../imports.ts";
import { Answer, inRepo, paging } from "./answer.ts";

export const ImportsInput = z.strictObject({
  repo: inRepo,
  kind: ImportKind.optional().describe("List only imports of this kind."),
  ...paging(20),
});
export type ImportsInput = z.infer<typeof ImportsInput>;

export const ImportAccount = ImportRow.pick({ repo: true, kind: true, name: true }).extend({
  error: z.string().nullable().describe("Why it failed, and gave nothing."),
  counts: z.array(ImportRow.pick({ item: true, outcome: true, reason: true, count: true })),
});
export type ImportAccount = z.infer<typeof ImportAccount>;

export const ImportsAnswer = Answer.extend({ imports: z.array(ImportAccount) });
export type ImportsAnswer = z.infer<typeof ImportsAnswer>;

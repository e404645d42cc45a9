import { z } from "zod";
import { FindingRow } from "../tables.ts";
import { Answer, inRepo, Node, paging } from "./answer.ts";

export const FindingsInput = z.strictObject({
  rule: z.string().optional().describe("Only findings of this rule, such as orphan."),
  repo: inRepo,
  ...paging(50),
});
export type FindingsInput = z.infer<typeof FindingsInput>;

export const FindingsAnswer = Answer.extend({
  findings: z.array(Node.extend(FindingRow.omit({ symbol: true, file: true }).shape)),
  rules: z.record(z.string(), z.int()).describe("How many findings each rule has, whatever `rule` asks for."),
});
export type FindingsAnswer = z.infer<typeof FindingsAnswer>;

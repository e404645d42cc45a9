import { z } from "zod";
import { FindingRule, FindingStatus, Severity } from "../finding.ts";
import { FindingRow } from "../tables.ts";
import { Answer, inRepo, Node, paging } from "./answer.ts";

export const FindingsInput = z.strictObject({
  rule: FindingRule.optional().describe("Only findings of this rule, information included."),
  severity: Severity.optional().describe("Only findings of this severity. By default, errors and warnings."),
  status: FindingStatus.optional().describe("Only findings of this status. By default, open ones."),
  all: z.boolean().optional().describe("Also information, and accepted and dismissed findings."),
  repo: inRepo,
  ...paging(50),
});
export type FindingsInput = z.infer<typeof FindingsInput>;

export const FindingsAnswer = Answer.extend({
  findings: z
    .array(Node.extend(FindingRow.omit({ symbol: true, file: true }).shape))
    .describe("Each with its symbol's id, kind and name, and its own place."),
  rules: z.record(z.string(), z.int()).describe("How many findings each rule has on all pages."),
  hidden: z
    .object({ info: z.int(), accepted: z.int(), dismissed: z.int() })
    .describe("How many more `all` would give: open information, and accepted and dismissed findings."),
});
export type FindingsAnswer = z.infer<typeof FindingsAnswer>;

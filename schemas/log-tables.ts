import { z } from "zod";
import { Confidence } from "./vocabulary.ts";

export const LogStatementRow = z.object({
  statement: z.int32().describe("Row number."),
  symbol: z.int32().describe("The symbol that holds it."),
  file: z.int32().describe("File."),
  line: z.int32().describe("Line."),
  kind: z.enum(["log", "error"]).describe("A call to a logger, or the message of an error."),
  template: z
    .string()
    .describe('Its text, with `{}` or `{Name}` for each value and braces doubled; null with `"storeSource": false`.')
    .nullable(),
});
export type LogStatementRow = z.infer<typeof LogStatementRow>;

export const EmittedFromRow = z.object({
  symbol: z.int32().describe("The symbol that was seen to run."),
  file: z.int32().describe("File."),
  line: z.int32().describe("The line of the statement or frame; the declaration's where a frame gives none that fits."),
  statement: z.int32().describe("The row of `log_statements`; null for a stack frame.").nullable(),
  rule: z
    .enum(["logs_template", "logs_message", "logs_frame"])
    .describe("The log named the template, held a message that fits it, or held a stack frame."),
  confidence: Confidence.describe("The strongest among its lines."),
  count: z.int32().describe("How many lines of the logs lead here."),
  last_seen: z
    .string()
    .describe("The latest time on those lines, in ISO 8601: in UTC where the log gives a zone, else as written.")
    .nullable(),
});
export type EmittedFromRow = z.infer<typeof EmittedFromRow>;

import { z } from "zod";
import { EmittedFromRow } from "../log-tables.ts";
import { Confidence } from "../vocabulary.ts";
import { Answer, inRepo, Node, paging, Place } from "./answer.ts";

export const LONGEST_PASTE = 200_000;

export const LogSourceInput = z.strictObject({
  // The usage journal keeps a field named `text`, and this one holds logged values.
  log: z.string().trim().min(1).max(LONGEST_PASTE).describe("A log line, an error's message or a stack trace."),
  repo: inRepo,
  ...paging(20),
});
export type LogSourceInput = z.infer<typeof LogSourceInput>;

const Seen = z.object({ count: z.int(), lastSeen: z.string().nullable() });
export type Seen = z.infer<typeof Seen>;

const Source = Place.extend({
  node: Node,
  template: z.string().nullable().describe("Null for a frame."),
  confidence: Confidence,
  seen: Seen.nullable().describe("In the imported logs."),
});

export const LogMatch = z.object({
  inputLine: z.int().describe("The first line of the pasted text that leads here."),
  kind: z.enum(["message", "frame"]),
  ambiguous: z.boolean().describe("It fits several places, and nothing tells them apart."),
  sources: z.array(Source).describe("The first few, or all."),
  totalSources: z.int(),
});
export type LogMatch = z.infer<typeof LogMatch>;

const Above = z.array(Node.extend({ confidence: Confidence }));

export const LogSourceAnswer = Answer.extend({
  matches: z.array(LogMatch).describe("In the order of the pasted text."),
  lines: z.object({ matched: z.int(), ambiguous: z.int(), unmatched: z.int() }),
  screens: Above.describe("Those that can run the code; for a trace, by way of its frames. The first few, or all."),
  totalScreens: z.int(),
  routes: Above,
  totalRoutes: z.int(),
  logsImported: z.boolean(),
  templatesStored: z.boolean().describe("False with `storeSource: false`: only frames are then found."),
});
export type LogSourceAnswer = z.infer<typeof LogSourceAnswer>;

/** An `emitted_from` edge, as `describe` shows it. */
export const Emitted = Place.extend({
  template: z.string().nullable().describe("Null for a frame, or where source text is left out."),
  rule: EmittedFromRow.shape.rule,
  confidence: Confidence,
  ...Seen.shape,
});
export type Emitted = z.infer<typeof Emitted>;

// The answers that hold the graph against the source text.
import { z } from "zod";
import { Trend } from "../state.ts";
import { anchored, Answer, inRepo, Node, paging, Place } from "./answer.ts";
import { FewNodes } from "./impact.ts";

export const Mark = z.enum(["bound_here", "unresolved", "string", "comment", "bound_elsewhere"]);
export type Mark = z.infer<typeof Mark>;

const Swept = Answer.extend({
  unswept: z.int().describe("Source files whose text the snapshot does not hold, or that the build skipped."),
});

export const Truth = z
  .enum(["compiler", "lexical"])
  .describe("`compiler` where a SCIP index accounts for every place in code that could mean the symbol.");
export type Truth = z.infer<typeof Truth>;

export const Line = Place.extend({
  column: z.int(),
  text: z.string().describe("The line, cut short around the column."),
  holder: z.string().describe("The name of the innermost declaration around it."),
});
export type Line = z.infer<typeof Line>;

export const Occurrence = Line.extend({
  mark: Mark,
  declaration: z.boolean().describe("The name is declared here."),
  target: Node.nullable().describe("What it is bound to."),
  reason: z.string().nullable().describe("Why it is unresolved: a gap's reason, else `in_script` or `not_recorded`."),
});
export type Occurrence = z.infer<typeof Occurrence>;

export const ReferenceSetInput = z.strictObject({
  ...anchored,
  mark: z.array(Mark).min(1).optional().describe("Only occurrences with these marks."),
  ...paging(50),
});
export type ReferenceSetInput = z.infer<typeof ReferenceSetInput>;

export const ReferenceSetAnswer = Swept.extend({
  anchors: z.array(Node),
  truth: Truth,
  name: z.string().describe("The identifier that was looked for."),
  marks: z.record(z.string(), z.int()).describe("How many occurrences each mark has, whatever `mark` asks for."),
  occurrences: z.array(Occurrence).describe("By mark, then by place."),
});
export type ReferenceSetAnswer = z.infer<typeof ReferenceSetAnswer>;

export const DiffInput = z.strictObject({ ...anchored, ...paging(20) });
export type DiffInput = z.infer<typeof DiffInput>;

const Caller = Node.extend({ at: Line });
const recall = z.number().nullable();

export const DiffAnswer = Swept.extend({
  anchors: z.array(Node),
  truth: Truth,
  recall: recall.describe("`in_both` over itself and the suspects; null where both are empty."),
  rawRecall: recall.describe("`in_both` over itself and all of `lexical_only`."),
  in_both: z.array(Caller),
  graph_only: z.array(Caller).describe("Callers that do not spell the name: an alias, a built string."),
  lexical_only: z
    .array(Caller.extend({ mark: Mark, suspect: z.boolean().describe("It could be a caller that the graph missed.") }))
    .describe("Suspects first."),
  totals: z.object({ in_both: z.int(), graph_only: z.int(), lexical_only: z.int(), suspects: z.int() }),
});
export type DiffAnswer = z.infer<typeof DiffAnswer>;

export const AuditInput = z.strictObject({ repo: inRepo, ...paging(15) });
export type AuditInput = z.infer<typeof AuditInput>;

const Figures = z.object({
  symbols: z.int().describe("Those that the text shows a possible caller of."),
  mean: recall,
  perfect: z.int(),
  zero: z.int(),
});
export type Figures = z.infer<typeof Figures>;

export const AuditAnswer = Swept.extend({
  ...Figures.shape,
  unmentioned: z.int().describe("Distinctive symbols with no possible caller in the text; they have no recall."),
  repos: z.array(Figures.extend({ repo: z.string() })),
  worst: z
    .array(Node.extend({ recall: z.number(), found: z.int(), missed: z.int(), example: Line }))
    .describe("The symbols with a recall below 1, lowest first."),
  trend: Trend,
});
export type AuditAnswer = z.infer<typeof AuditAnswer>;

export const RefactorInput = z.strictObject({
  ...anchored,
  change: z.enum(["rename", "signature", "delete"]).default("rename").describe("What is to be done to it."),
  to: z.string().trim().min(1).optional().describe("For a rename, the new name, to look for clashes."),
  ...paging(50),
});
export type RefactorInput = z.infer<typeof RefactorInput>;

export const EditKind = z.enum([
  "declaration",
  "contract",
  "override",
  "implementation",
  "import",
  "use",
  "markup",
  "string",
]);
export type EditKind = z.infer<typeof EditKind>;

export const CheckKind = z.enum([
  "clash",
  "contract",
  "unresolved",
  "possible",
  "unspelled",
  "string",
  "unbound",
  "comment",
  "script",
]);
export type CheckKind = z.infer<typeof CheckKind>;

export const RefactorAnswer = Swept.extend({
  anchors: z.array(Node),
  change: RefactorInput.shape.change.unwrap(),
  to: z.string().nullable(),
  edits: z.array(Line.extend({ step: z.int(), kind: EditKind })).describe("In the order to make them."),
  checks: z.array(Line.extend({ kind: CheckKind })).describe("Places to check by eye, the likeliest first."),
  tests: FewNodes,
  notes: z.array(z.string()).describe("What no place in the source shows."),
  totals: z.object({ edits: z.int(), checks: z.int(), files: z.int(), repos: z.int() }),
});
export type RefactorAnswer = z.infer<typeof RefactorAnswer>;

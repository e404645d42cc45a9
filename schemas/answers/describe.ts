import { z } from "zod";
import { Layer } from "../layer.ts";
import { Confidence, DocumentRelation, Relation, Visibility } from "../vocabulary.ts";
import { anchored, Answer, Node, paging, Place } from "./answer.ts";
import { DocumentLink, DocumentNode } from "./documents.ts";
import { Emitted } from "./log-source.ts";

export const DescribeInput = z.strictObject({
  ...anchored,
  source: z.boolean().default(false).describe("Include the source text of each declaration."),
  ...paging(20),
});
export type DescribeInput = z.infer<typeof DescribeInput>;

export const Evidence = Place.extend({
  confidence: Confidence,
  via: z.array(z.string()).describe("The names of the wrappers passed on the way, outermost first."),
});
export type Evidence = z.infer<typeof Evidence>;

export const Neighbour = z.object({
  node: Node,
  member: z.string().nullable().describe("The member that the edge touches, where that is not the anchor itself."),
  relation: z.enum([...Relation.options, ...DocumentRelation.options]),
  confidence: Confidence,
  rule: z.string().describe("The rule that made it; from a document, the glob, path or name."),
  runs: z.boolean().describe("`trace` follows this edge."),
  evidence: z.array(Evidence).describe("Where the edge stands in the source: the first few places, or all."),
  totalEvidence: z.int(),
});
export type Neighbour = z.infer<typeof Neighbour>;

const Linked = DocumentNode.extend(DocumentLink.shape);

export const DescribeAnswer = Answer.extend({
  node: Node.extend({
    project: z.string(),
    layer: Layer,
    pattern: z.string().nullable(),
    visibility: Visibility,
    signature: z.string().nullable(),
    root: z.string().nullable().describe("Why it is an entry point, if it is one."),
    parent: Node.nullable(),
    origin: Node.nullable().describe("The member that it inherits."),
  }),
  declarations: z
    .array(Place.extend({ startLine: z.int(), endLine: z.int(), source: z.string().nullable() }))
    .describe("Each part of a partial type, and each overload."),
  members: z.array(Node),
  incoming: z.array(Neighbour),
  outgoing: z.array(Neighbour),
  totals: z.object({ members: z.int(), incoming: z.int(), outgoing: z.int() }).describe("The limit holds for each."),
  document: DocumentNode.extend({ appliesTo: z.array(z.string()) })
    .optional()
    .describe("Where the anchor is a document. `outgoing` is then what it governs or motivates."),
  specs: z
    .array(Linked)
    .optional()
    .describe("Those that govern it, closest first. Absent in an estate without documents."),
  totalSpecs: z.int().optional(),
  decisions: z.array(Linked).optional().describe("The decision records and archives that name it."),
  totalDecisions: z.int().optional(),
  emitted: z.array(Emitted).optional().describe("Its `emitted_from` edges. Absent where no logs were imported."),
  totalEmitted: z.int().optional(),
});
export type DescribeAnswer = z.infer<typeof DescribeAnswer>;

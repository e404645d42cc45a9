// The answers that walk the graph from some anchors.
import { z } from "zod";
import { Confidence, Relation, SideRelation } from "../vocabulary.ts";
import { anchored, Answer, Node, paging, Place } from "./answer.ts";
import { TouchedSpec } from "./documents.ts";

export const AnyRelation = z.enum([...Relation.options, ...SideRelation.options]);
export type AnyRelation = z.infer<typeof AnyRelation>;

const filters = {
  confidence: Confidence.default("possible").describe("Follow only edges at least this sure."),
  nameMatch: z.boolean().default(false).describe("Also follow unresolved names to namesakes in other repositories."),
};

const Link = z.object({
  from: z.string().describe("The id of the node one step nearer the anchor."),
  fromName: z.string(),
  relation: AnyRelation,
  confidence: Confidence,
  at: Place.nullable().describe("The edge's first place in the source."),
});

export const Walked = Node.extend({
  hop: z.int().describe("The fewest edges from the anchor."),
  confidence: Confidence.describe("The weakest edge of `reason`."),
  reason: z.array(Link).describe("One path, from here back to the anchor: the shortest of the surest."),
});
export type Walked = z.infer<typeof Walked>;

export const NeighboursInput = z.strictObject({
  ...anchored,
  up: z.boolean().default(false).describe("Only what uses the anchor."),
  down: z.boolean().default(false).describe("Only what the anchor uses."),
  depth: z.int().min(0).default(1).describe("How many edges to go; 0 for any number."),
  relation: z.array(AnyRelation).min(1).optional().describe("Follow only these relations."),
  ...filters,
  ...paging(40),
});
export type NeighboursInput = z.infer<typeof NeighboursInput>;

export const NeighboursAnswer = Answer.extend({
  anchors: z.array(Node),
  nodes: z
    .array(
      Walked.extend({
        direction: z.enum(["up", "down"]),
        relations: z.array(AnyRelation).describe("Every relation followed between it and the node before it."),
      }),
    )
    .describe("Nearest first. What lies both up and down comes twice."),
  totals: z.object({ up: z.int().nullable(), down: z.int().nullable() }).describe("Null where not asked for."),
});
export type NeighboursAnswer = z.infer<typeof NeighboursAnswer>;

export const BlastRadiusInput = z.strictObject({
  ...anchored,
  anchor: z
    .union([anchored.anchor, z.array(anchored.anchor).min(1)])
    .describe("One or more ids, names, files (repo/path) or repo/path:line."),
  changed: z
    .boolean()
    .default(false)
    .describe("The anchors are changed files: list those not in the snapshot, and go on."),
  depth: z.int().min(0).default(0).describe("How many edges to go; 0 for any number."),
  ...filters,
  ...paging(30),
});
export type BlastRadiusInput = z.infer<typeof BlastRadiusInput>;

export const FewNodes = z.object({
  total: z.int(),
  nodes: z.array(Node.extend({ hop: z.int(), confidence: Confidence })).describe("The nearest few, or all."),
});
export type FewNodes = z.infer<typeof FewNodes>;

export const BlastRadiusAnswer = Answer.extend({
  anchors: z.array(Node),
  unmatched: z.array(z.string()).describe("Changed files that the snapshot does not hold. Their effect is unknown."),
  repos: z.record(z.string(), z.int()).describe("Dependents by repository."),
  screens: FewNodes,
  routes: FewNodes,
  tests: FewNodes,
  specs: z.array(TouchedSpec).optional().describe("The nearest few, or all. Absent in an estate without documents."),
  totalSpecs: z.int().optional(),
  nodes: z
    .array(Walked.extend({ inDegree: z.int().describe("How many symbols use it.") }))
    .describe("By hop, then by in-degree."),
});
export type BlastRadiusAnswer = z.infer<typeof BlastRadiusAnswer>;

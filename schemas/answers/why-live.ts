import { z } from "zod";
import { LivenessRow } from "../tables.ts";
import { Confidence, Relation } from "../vocabulary.ts";
import { anchored, Answer, Node, paging } from "./answer.ts";
import { Evidence } from "./describe.ts";

export const WhyLiveInput = z.strictObject({ ...anchored, ...paging(10) });
export type WhyLiveInput = z.infer<typeof WhyLiveInput>;

const LiveStep = Node.extend({
  link: LivenessRow.shape.link.describe("How the step before keeps it alive; null for the first."),
  relation: Relation.nullable().describe("The edge's relation, where `link` is `edge`."),
  confidence: Confidence,
  at: Evidence.nullable().describe("The edge's first place in the source."),
});

export const Verdict = Node.extend({
  status: z
    .enum(["live", "tests_only", "unreached", "unknown"])
    .describe("`unknown` where the build's reachability stage failed, or only an import describes the code."),
  root: z.string().nullable().describe("Why the path's first step is a root, such as `route` or `configured`."),
  steps: z.array(LiveStep).describe("A shortest path from a root, or else from a test, to the symbol."),
  finding: z.string().nullable().describe("What is reported of it, or of the dead type around it."),
});
export type Verdict = z.infer<typeof Verdict>;

export const WhyLiveAnswer = Answer.extend({
  symbols: z.array(Verdict).describe("What the anchor names; several for overloads."),
});
export type WhyLiveAnswer = z.infer<typeof WhyLiveAnswer>;

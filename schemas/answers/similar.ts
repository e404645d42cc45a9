import { z } from "zod";
import { Layer } from "../layer.ts";
import { VectorBy } from "../vectors.ts";
import { anchored, Answer, Node, paging } from "./answer.ts";

const given = z.string().trim().min(1);

export const FindSimilarInput = z.strictObject({
  anchor: given.describe("A name, id, file (repo/path) or repo/path:line; or a phrase of several words.").optional(),
  text: given.describe("A phrase, in place of an anchor.").optional(),
  by: VectorBy.default("design").describe("`design`: what it is about, in any language. `code`: how it is written."),
  repo: anchored.repo.describe("Look for the anchor, or the phrase, in this repository only."),
  inRepo: given.describe("Only results in this repository.").optional(),
  layer: Layer.describe("Only results in this layer.").optional(),
  pattern: given.describe("Only results with this pattern, such as `repository`.").optional(),
  path: given.describe("Only results in this folder, file or glob.").optional(),
  ...paging(10),
});
export type FindSimilarInput = z.infer<typeof FindSimilarInput>;

export const FindSimilarAnswer = z.object({
  ...Answer.shape,
  by: VectorBy,
  model: z.string().nullable().describe("The embedding model whose vectors were compared; null for local ones."),
  anchor: Node.nullable().describe("What was compared; null for a phrase."),
  text: z.string().nullable().describe("The phrase; null for an anchor."),
  notes: z.array(z.string()).describe("Where something else was compared than was asked for, what and why."),
  nodes: z.array(
    z.object({
      ...Node.shape,
      score: z.number().describe("From 0 to 1."),
      shared: z.array(z.string()).describe("The weightiest things that it has in common with the anchor or phrase."),
    }),
  ),
});
export type FindSimilarAnswer = z.infer<typeof FindSimilarAnswer>;

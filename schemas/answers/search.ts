import { z } from "zod";
import { SymbolKind } from "../vocabulary.ts";
import { Answer, inRepo, Node, paging } from "./answer.ts";

export const SearchInput = z.strictObject({
  text: z.string().trim().min(1).describe("Words that must all stand in the name, in any case."),
  kind: SymbolKind.optional().describe("Only symbols of this kind."),
  repo: inRepo,
  ...paging(20),
});
export type SearchInput = z.infer<typeof SearchInput>;

export const SearchAnswer = Answer.extend({
  nodes: z.array(Node).describe("Best match first."),
  nearest: z.array(Node).describe("Where nothing matches, the nearest names."),
});
export type SearchAnswer = z.infer<typeof SearchAnswer>;

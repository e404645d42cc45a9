import { z } from "zod";
import { Confidence, Relation, SymbolKind } from "../../schemas/vocabulary.ts";
import { MAP_FORMAT } from "./format.ts";
import { LANES } from "../graph/lane.ts";

export const MapMeta = z.object({
  format: z.literal(MAP_FORMAT),
  nodes: z.int(),
  edges: z.int(),
  bounds: z.object({ minX: z.number(), minY: z.number(), maxX: z.number(), maxY: z.number() }),
  dictionaries: z.object({
    repo: z.array(z.string()),
    kind: z.array(SymbolKind),
    lane: z.array(z.enum(LANES)),
    relation: z.array(Relation),
    confidence: z.array(Confidence),
  }),
  communities: z.array(z.object({ name: z.string(), size: z.int(), x: z.number(), y: z.number(), radius: z.number() })),
});
export type MapMeta = z.infer<typeof MapMeta>;

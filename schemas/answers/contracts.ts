// What a change breaks for code that it leaves as it was.
import { z } from "zod";
import { Confidence } from "../vocabulary.ts";
import { Place } from "./answer.ts";

const ContractKind = z.enum([
  "route_removed",
  "route_changed",
  "procedure_removed",
  "parameter_mismatch",
  "column_dropped",
  "table_dropped",
]);

export const BrokenCaller = z.object({
  id: z.string(),
  name: z.string(),
  ...Place.shape,
  confidence: Confidence.describe("How sure it is that this place means what changed."),
  problem: z.string().describe("What goes wrong here, as plain text."),
});
export type BrokenCaller = z.infer<typeof BrokenCaller>;

export const BrokenContract = z.object({
  kind: ContractKind,
  id: z.string().describe("The route, procedure, table or column, as the base knows it."),
  name: z.string(),
  message: z.string().describe("What happened to it, as plain text."),
  ...Place.shape,
  side: z.enum(["base", "head"]).describe("The snapshot that its place is in: `base` where nothing is left of it."),
  became: z.array(z.string()).describe("For `route_changed`, the routes that its handler serves instead."),
  callers: z.array(BrokenCaller).describe("The places in the head that no longer fit; never empty."),
});
export type BrokenContract = z.infer<typeof BrokenContract>;

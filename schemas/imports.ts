// What other tools made, and a build takes in.
import { z } from "zod";

/** In the order in which they are joined. */
export const ImportKind = z.enum(["scip", "graphify", "openapi", "logs"]);
export type ImportKind = z.infer<typeof ImportKind>;

/** The kinds that give symbols. */
export const ImportedFrom = ImportKind.exclude(["logs"]);
export type ImportedFrom = z.infer<typeof ImportedFrom>;

export interface ImportName {
  readonly kind: ImportKind;
  readonly repo: string;
  /** Its path in the repository or, where it lies outside, its base name. */
  readonly name: string;
}

export interface ImportFile extends ImportName {
  /** The project that the configuration says an OpenAPI document describes. */
  readonly project?: string;
  /** Of its bytes. */
  readonly hash: string;
  readonly size: number;
  /** Its bytes from the start, in pieces that the caller may keep. */
  chunks(): Iterable<Uint8Array>;
  /** Decoded as source is. Binary data, and more than a string holds, are a `UserError`. */
  text(): string;
  /** A file named from this one's folder. It never leaves the repository or, outside one, that folder. */
  beside(relative: string): ImportFile | undefined;
}

/** An import that gave nothing. The cause holds no local path. */
export interface ImportFailure extends ImportName {
  readonly cause: string;
}

export const ImportRow = z.object({
  repo: z.string().describe("Repository name."),
  kind: ImportKind.describe("Kind of import."),
  name: z.string().describe("Its path in the repository or, where it lies outside, its base name."),
  item: z.string().describe("What is counted, such as `node` or `line`. An import that failed has one `import`."),
  outcome: z.enum(["kept", "merged", "dropped"]).describe("`merged` where the graph had it already."),
  reason: z.string().describe("Why.").nullable(),
  count: z.int32().describe("How many."),
});
export type ImportRow = z.infer<typeof ImportRow>;
export type ImportCount = Pick<ImportRow, "item" | "outcome" | "reason" | "count">;

/** The `item` of the one row that an import which failed has. */
export const FAILED_ITEM = "import";

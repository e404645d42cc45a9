import type { GraphifyFacts } from "./graphify-facts.ts";
import type { ImportFile } from "./imports.ts";
import type { OpenApiFacts } from "./openapi-facts.ts";
import type { ScipFacts } from "./scip-facts.ts";

/** Extract's readers. Merge calls them as it joins, so that only one large import is in memory at a time. */
export interface ImportReaders {
  readonly scip: (file: ImportFile) => Promise<ScipFacts>;
  readonly graphify: (file: ImportFile) => Promise<GraphifyFacts>;
  readonly openapi: (file: ImportFile) => Promise<OpenApiFacts>;
}

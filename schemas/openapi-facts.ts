// What an OpenAPI document says of its operations.
import type { Position, SymbolId } from "./expression.ts";
import type { ImportName } from "./imports.ts";

export interface ApiServer {
  /** With its port, in lower case; empty for a relative URL. */
  readonly host: string;
  /** What stands before each path: empty, or starting with a slash. */
  readonly base: string;
}

export interface ApiOperation extends Position {
  /** The name of the file that holds it, which a `$ref` can make another than the document. */
  readonly file: string;
  readonly endLine: number;
  /** In capitals, or `ANY`. */
  readonly method: string;
  readonly path: string;
  readonly operationId?: string;
  /** At least one. */
  readonly servers: readonly ApiServer[];
}

export interface DroppedPath {
  readonly file: string;
  readonly line: number;
  readonly path: string;
  readonly reason: string;
}

export interface OpenApiFacts {
  readonly operations: readonly ApiOperation[];
  readonly dropped: readonly DroppedPath[];
  /** The document first, then the files that it refers to for path items. */
  readonly files: readonly { readonly name: string; readonly text: string }[];
  /** A query parameter or a header picks the version, so other versions share its paths. */
  readonly hasVersionParameter: boolean;
}

export interface BoundOperation extends ApiOperation {
  /** The symbol of its file. */
  readonly holder: SymbolId;
}

/** A document as enrich needs it: only there are the source's routes known. */
export interface ApiDocument extends ImportName, Pick<OpenApiFacts, "hasVersionParameter"> {
  readonly operations: readonly BoundOperation[];
  /** The key of the project that has the routes which no source has. */
  readonly project: string;
  /** The keys of the projects that the configuration says it describes. */
  readonly describes?: readonly string[];
}

// What a SCIP index says, without its prose. Symbols are numbers in one list, since their names are most of its bulk.

export type ScipEncoding = "utf8" | "utf16" | "utf32";

/**
 * An occurrence is a row of numbers: symbol, roles, its range, and its enclosing range or four times -1.
 * A range is start line, start offset, end line and end offset, all from 0.
 */
export const OCCURRENCE_WIDTH = 10;

export interface ScipSymbolInformation {
  readonly symbol: number;
  /** SCIP's `Kind`; 0 where the indexer gives none. */
  readonly kind: number;
  /** The first word of its declaration that tells a kind of type, which older indexers give only in their prose. */
  readonly keyword?: string;
  readonly implemented: readonly number[];
  /** The symbol whose definition is also its own. */
  readonly definedBy?: number;
}

export interface ScipDocument {
  /** From the index's root, with forward slashes. */
  readonly path: string;
  readonly encoding?: ScipEncoding;
  /** Of the text with `\n` line ends, where the index holds it. */
  readonly textHash?: string;
  readonly occurrences: Int32Array;
  /** Occurrences without a symbol or a usable range. */
  readonly unusable: number;
  readonly information: readonly ScipSymbolInformation[];
}

export interface ScipFacts {
  readonly tool: string;
  /** A folder of the machine that indexed, so it never enters a snapshot. */
  readonly projectRoot: string;
  readonly symbols: readonly string[];
  readonly documents: readonly ScipDocument[];
}

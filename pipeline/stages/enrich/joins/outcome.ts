import type { SymbolId } from "../../../../schemas/expression.ts";
import type { ColumnMention, SqlArguments } from "../../../../schemas/sql-contracts.ts";
import type { Confidence, Relation } from "../../../../schemas/vocabulary.ts";
import type { Activation } from "../calls/call-graph.ts";
import type { Gap } from "../plugin.ts";

/** What SQL expects of an edge's target. */
export interface Expectations {
  /** Each set of arguments that the call may give. */
  readonly given?: readonly SqlArguments[];
  readonly mentions?: readonly ColumnMention<SymbolId>[];
}

export interface OutcomeEdge extends Expectations {
  readonly target: SymbolId;
  /** For code: how the target runs, which may make it another symbol. */
  readonly activation?: Activation;
  readonly relation: Relation;
  readonly confidence: Confidence;
  readonly rule: string;
}

/** Where a sink leads in one context. */
export interface Outcome {
  readonly edges: readonly OutcomeEdge[];
  readonly gaps: readonly Gap[];
  /** A caller could change the answer. */
  readonly open: boolean;
  /** The path is written here, and a caller supplies at most what stands before it. */
  readonly lacksOnlyBase?: boolean;
}

export function combine(outcomes: readonly Outcome[]): Outcome | undefined {
  if (outcomes.length < 2) return outcomes[0];
  return {
    edges: outcomes.flatMap(({ edges }) => edges),
    gaps: outcomes.flatMap(({ gaps }) => gaps),
    open: outcomes.some(({ open }) => open),
    lacksOnlyBase: outcomes.every(({ lacksOnlyBase }) => lacksOnlyBase),
  };
}

/** Past this many, a list of candidates says less than a gap with the pattern. */
export const MAX_CANDIDATES = 5;

import type { Position, SymbolId } from "../../../../schemas/expression.ts";
import type { CallGraph } from "../calls/call-graph.ts";
import type { Emission } from "../calls/follow-sink.ts";
import type { CodeIndex } from "../code/code-index.ts";
import type { CodeSymbol } from "../code/code-symbol.ts";
import type { Fact } from "../plugin.ts";
import type { EntryPoints } from "./entry-points.ts";
import type { InheritedSymbols } from "./inherited-symbols.ts";

/** All that edges and gaps are drafted from. */
export interface Enrichment {
  readonly code: CodeIndex;
  readonly graph: CallGraph;
  readonly facts: readonly (Fact & { readonly rule: string })[];
  readonly entries: EntryPoints;
  readonly inherited: InheritedSymbols;
  readonly emissions: readonly Emission[];
}

/** What stands in an inline handler belongs to its routes. */
export function sourcesAt(
  entries: EntryPoints,
  holder: CodeSymbol,
  at: Position,
  otherwise: SymbolId,
): readonly SymbolId[] {
  const owners = entries.ownersAt(holder, at);
  return owners.length > 0 ? owners : [otherwise];
}

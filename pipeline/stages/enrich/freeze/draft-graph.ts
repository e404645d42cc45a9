import { groupBy } from "../../../graph/multimap.ts";
import type { DerivedSymbol, Draft } from "./draft.ts";
import { draftEdges } from "./draft-edges.ts";
import { draftGaps } from "./draft-gaps.ts";
import type { Enrichment } from "./enrichment.ts";
import { inheritedSymbols } from "./inherited-symbols.ts";

/** Turns uses, calls, plugins' facts and sinks into edges and gaps. */
export function draftGraph(found: Omit<Enrichment, "inherited">, tables: readonly DerivedSymbol[]): Draft {
  const { code, graph, facts, entries, emissions } = found;
  const inherited = inheritedSymbols(
    code.symbols.all,
    graph,
    groupBy(emissions, ({ activation }) => activation),
  );
  const kept = { ...found, inherited, emissions: emissions.filter(({ activation }) => inherited.isKept(activation)) };
  const roots = new Map(
    facts.toReversed().flatMap((fact) => (fact.kind === "root" ? [[fact.symbol.id, fact.reason] as const] : [])),
  );
  return {
    derived: [...entries.symbols, ...inherited.symbols, ...tables],
    roots,
    eachEdge: (take) => draftEdges(kept, take),
    gaps: draftGaps(kept),
  };
}

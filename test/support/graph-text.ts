// A graph in words, so that a test can state the whole of what it expects.
import type { Graph } from "../../schemas/tables.ts";

const sorted = (lines: string[]) => [...new Set(lines)].toSorted();

/** `A -relation-> B`, with the confidence in brackets unless it is exact. */
export function edgesOf(graph: Graph, ...relations: string[]) {
  return sorted(
    graph.edges
      .filter(({ relation }) => relations.includes(relation))
      .map(({ source, target, relation, confidence }) => {
        const mark = confidence === "exact" ? "" : ` (${confidence})`;
        return `${graph.symbols[source].name} -${relation}-> ${graph.symbols[target].name}${mark}`;
      }),
  );
}

export function namesOf(graph: Graph, ...kinds: string[]) {
  return graph.symbols.flatMap(({ kind, name }) => (kinds.includes(kind) ? [name] : [])).toSorted();
}

/** Gaps other than unbound names. */
export function gapsOf(graph: Graph) {
  const gaps = graph.gaps.filter(({ kind }) => kind !== "use");
  return sorted(gaps.map(({ symbol, name, reason }) => `${graph.symbols[symbol].name}: ${name}: ${reason}`));
}

/** What running the symbols of that name reaches, of these kinds. */
export function reachedFrom(graph: Graph, name: string, kinds = ["route", "procedure", "table"]) {
  const starts = graph.symbols.filter((symbol) => symbol.name === name).map(({ symbol }) => symbol);
  if (starts.length === 0) throw new Error(`No symbol is named ${name}.`);
  const seen = new Set(starts);
  for (const symbol of seen)
    for (const edge of graph.edges) if (edge.runs && edge.source === symbol) seen.add(edge.target);
  const found = [...seen].filter((symbol) => !starts.includes(symbol)).map((symbol) => graph.symbols[symbol]);
  return sorted(found.filter(({ kind }) => kinds.includes(kind)).map((symbol) => symbol.name));
}

/** The wrappers on the edges that leave a symbol for a route or a database object. */
export function wrappersFrom(graph: Graph, name: string) {
  return graph.evidence
    .filter(({ edge, via }) => via.length > 0 && graph.symbols[graph.edges[edge].source].name === name)
    .map(({ via }) => via.map((symbol) => graph.symbols[symbol].name));
}

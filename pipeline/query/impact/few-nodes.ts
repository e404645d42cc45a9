import type { FewNodes } from "../../../schemas/answers/impact.ts";
import { Confidence } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import type { LoadedGraph } from "../load-graph.ts";
import type { Page } from "../page.ts";
import type { Found } from "./load-links.ts";

type Hit = Pick<Found, "symbol" | "hop" | "confidence">;

/** The surest and nearest of those that pass. */
export function fewNodes(
  { symbols }: LoadedGraph,
  shown: Page,
  found: readonly Hit[],
  passes: (symbol: number) => boolean,
): FewNodes {
  const doubt = ({ confidence }: Hit): number => Confidence.options.indexOf(confidence);
  const all = found
    .filter(({ symbol }) => passes(symbol))
    .toSorted((a, b) => doubt(a) - doubt(b) || a.hop - b.hop || symbols.byPlace(a.symbol, b.symbol));
  const nodes = shown.few(all).map(({ symbol, hop, confidence }) => ({ ...symbols.node(symbol), hop, confidence }));
  return { total: all.length, nodes };
}

/**
 * The tests to run: test methods, and the files that hold a script's cases. A class's set-up stands for the class.
 * What other test code uses is a fixture, and no test.
 */
export function fewTests(graph: LoadedGraph, shown: Page, found: readonly Hit[]): FewNodes {
  const { symbols, edges, up } = graph;
  const isUsedOutside = (symbol: number): boolean =>
    up
      .edgesAt(symbol)
      .some((edge) => edges.relation[edge] !== "inherits" && symbols.file[cell(up.far, edge)] !== symbols.file[symbol]);

  function testOf(symbol: number): number | undefined {
    let outer = symbol;
    for (let at: number | null = symbol; at !== null; at = cell(symbols.parent, at)) {
      if (symbols.kind[at] === "namespace") break;
      if (isUsedOutside(at)) return undefined;
      if (symbols.kind[at] !== "file" || !cell(symbols.id, at).startsWith("cs ")) outer = at;
    }
    if (symbols.kind[outer] === "file") return outer;
    if (symbols.kind[symbol] !== "method") return outer;
    return up.edgesAt(symbol).length === 0 ? symbol : undefined;
  }

  const tests = new Map<number, Hit>();
  for (const hit of found.filter(({ symbol }) => symbols.is_test[symbol]).toSorted((a, b) => a.hop - b.hop)) {
    const symbol = testOf(hit.symbol);
    if (symbol !== undefined && !tests.has(symbol)) tests.set(symbol, { ...hit, symbol });
  }
  return fewNodes(graph, shown, [...tests.values()], () => true);
}

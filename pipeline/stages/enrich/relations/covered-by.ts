import type { Graph, SideEdgeRow, SymbolRow } from "../../../../schemas/tables.ts";
import { type Confidence, weakest } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";
import { edgesBy } from "../../../graph/edges-by.ts";
import type { CodeSymbol, SymbolTable } from "../code/code-symbol.ts";

/** Keeps both the rows and the work linear in the graph, however many tests there are. */
const NEAREST_TESTS = 5;
/** Those of xUnit, NUnit and MSTest, and their subclasses as people name them. */
const TEST_ATTRIBUTE = /(?:Fact|Theory|Test|TestMethod|TestCase|TestCaseSource)(?:Attribute)?$/;
const TEST_CALL = /(?<![\w$.])(?:Deno\.)?(?:it|test|describe)(?:\.\w+)*\s*[(`]/;

interface Visit {
  readonly symbol: number;
  readonly test: SymbolRow;
  readonly hops: number;
  readonly confidence: Confidence;
}

/** Links code to the nearest tests that run it, by one breadth-first walk from all of them at once. */
export function coveredBy({ symbols, edges }: Graph, table: SymbolTable): SideEdgeRow[] {
  const followed = edges.filter(({ runs, confidence }) => runs && confidence !== "possible");
  const outgoing = edgesBy("source", followed, symbols.length);
  const queue = symbols
    .filter(({ id, is_test }) => is_test && isTestCase(table.get(id)))
    .map((test): Visit => ({ symbol: test.symbol, test, hops: 0, confidence: "exact" }));
  const testsAt = new Map(queue.map(({ symbol, test }) => [symbol, [test]]));
  for (const { symbol, test, hops, confidence } of queue) {
    for (const edge of outgoing(symbol)) {
      const tests = testsAt.get(edge.target) ?? [];
      if (tests.length >= NEAREST_TESTS || tests.includes(test)) continue;
      if (tests.push(test) === 1) testsAt.set(edge.target, tests);
      queue.push({ symbol: edge.target, test, hops: hops + 1, confidence: weakest(confidence, edge.confidence) });
    }
  }
  return queue
    .filter(({ symbol }) => !cell(symbols, symbol).is_test)
    .map(({ symbol: source, test: { symbol: target, file, line }, hops, confidence }) => ({
      source,
      target,
      relation: "covered_by",
      confidence,
      score: 1 / hops,
      file,
      line,
      written: null,
    }));
}

/** A script's cases are callbacks, so their file stands for them. */
function isTestCase(symbol: CodeSymbol | undefined): boolean {
  if (!symbol) return false;
  if (symbol.file.isDotnet) return symbol.attributes?.some(({ type }) => TEST_ATTRIBUTE.test(type.name)) ?? false;
  return symbol.kind === "file" && TEST_CALL.test(symbol.file.source.text);
}

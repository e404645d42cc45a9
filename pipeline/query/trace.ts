import { LANDMARKS, TraceAnswer, TraceInput, type Reached, type TraceNode } from "../../schemas/answers/trace.ts";
import { cell } from "../graph/cell.ts";
import type { Step } from "../graph/walk.ts";
import { findGaps } from "./find-gaps.ts";
import type { LoadedGraph } from "./load-graph.ts";
import { page, type Page } from "./page.ts";
import type { Query } from "./query.ts";
import { readEvidence } from "./read-evidence.ts";
import { walkTrace } from "./walk-trace.ts";

type Steps = ReadonlyMap<number, Step>;

export const trace: Query<TraceInput, TraceAnswer> = {
  name: "trace",
  description:
    "Follow what an anchor runs, or what runs it, to any depth. " +
    "Use it to list the routes, procedures and tables behind a screen or method, or with `up` the screens that reach one. With `access`, it says what writes or reads a table.",
  example: { anchor: "dbo.Order", up: true },
  input: TraceInput,
  output: TraceAnswer,
  needs: [],
  async run(input, { snapshot }) {
    const shown = page(snapshot, input);
    const { graph, anchor, direction, follows, steps, couldChange } = await walkTrace(snapshot, input);
    const { symbols, edges } = graph;

    const landmarks = [...steps.keys()].filter(
      (symbol) => LANDMARKS.includes(cell(symbols.kind, symbol)) && !anchor.named.includes(symbol),
    );
    const order = inOrder(graph, steps, anchor.named, landmarks);
    const rank = new Map(order.map((symbol, index) => [symbol, index]));
    const pageEdges = order.flatMap((symbol, index) =>
      Array.from(direction.edgesAt(symbol)).filter((edge) => {
        const later = Math.max(index, rank.get(cell(direction.far, edge)) ?? 0);
        return follows(edge) && shown.start <= later && later < shown.end;
      }),
    );
    const places = await readEvidence(snapshot, pageEdges, (rows) => rows.slice(0, 1));

    function traceNode(symbol: number): TraceNode {
      const { from = null, depth = 0, confidence = "exact" } = steps.get(symbol) ?? {};
      return { ...symbols.node(symbol), depth, from: from === null ? null : cell(symbols.id, from), confidence };
    }

    return {
      ...shown.header(order.length),
      anchors: anchor.named.map(symbols.node),
      up: input.up,
      reached: reached(graph, steps, landmarks, shown),
      nodes: shown.of(order).map(traceNode),
      edges: pageEdges.map((edge, index) => ({
        source: cell(symbols.id, cell(edges.source, edge)),
        target: cell(symbols.id, cell(edges.target, edge)),
        relation: cell(edges.relation, edge),
        confidence: cell(edges.confidence, edge),
        at: cell(places, index).evidence[0] ?? null,
      })),
      ...(await findGaps(snapshot, shown, couldChange)),
    };
  },
};

/** Whole paths to the landmarks first, so that a short page still crosses the stack. Tests and idle members last. */
function inOrder(graph: LoadedGraph, steps: Steps, named: readonly number[], landmarks: readonly number[]): number[] {
  const order = new Set(named);
  function addPathTo(end: number): void {
    const path: number[] = [];
    for (let at: number | null = end; at !== null && !order.has(at); at = steps.get(at)?.from ?? null) path.push(at);
    for (const symbol of path.toReversed()) order.add(symbol);
  }

  // The kinds take turns, or a hundred routes would fill the page before the first table.
  const lanes = LANDMARKS.map((kind) => landmarks.filter((symbol) => graph.symbols.kind[symbol] === kind));
  for (let turn = 0; turn < landmarks.length; turn++) {
    for (const lane of lanes) if (turn < lane.length) addPathTo(cell(lane, turn));
  }
  const walked = [...steps].filter(([, { from }]) => from !== null).map(([symbol]) => symbol);
  for (const symbol of walked) if (!graph.symbols.is_test[symbol]) addPathTo(symbol);
  for (const symbol of [...walked, ...steps.keys()]) addPathTo(symbol);
  return [...order];
}

function reached(
  { symbols, edges, up }: LoadedGraph,
  steps: Steps,
  landmarks: readonly number[],
  shown: Page,
): Reached[] {
  return LANDMARKS.flatMap((kind) => {
    // The walk's own order, so that the few kept are the surest and nearest.
    const found = landmarks.filter((symbol) => symbols.kind[symbol] === kind);
    const nodes = shown.few(found).map((symbol) => ({
      ...symbols.node(symbol),
      confidence: steps.get(symbol)?.confidence ?? "exact",
      access: (["reads", "writes"] as const).filter((relation) =>
        up.edgesAt(symbol).some((edge) => edges.relation[edge] === relation && steps.has(cell(edges.source, edge))),
      ),
    }));
    return found.length > 0 ? [{ kind, total: found.length, nodes }] : [];
  });
}

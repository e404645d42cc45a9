import { type Confidence, weakest } from "../../schemas/vocabulary.ts";
import { cell } from "../graph/cell.ts";
import type { Source, Traced } from "../graph/logs/trace-lines.ts";
import { memoize } from "../graph/multimap.ts";
import { walk } from "../graph/walk.ts";
import type { LoadedGraph } from "./load-graph.ts";

type Above = ReadonlyMap<number, Confidence>;

/** Beyond these, a paste is a log to import. */
const MOST_WALKS = 200;

/** The screens and routes that can run what was pasted, and every symbol on the way. Frames say more than messages. */
export function entriesAbove(graph: LoadedGraph, lines: readonly Traced[]): { above: Above; walked: Set<number> } {
  const { symbols, edges } = graph;
  const walked = new Set<number>();
  let walks = 0;

  function from(starts: readonly number[], least: Confidence): Above {
    const steps = walk(graph.up, [...starts, ...starts.flatMap((it) => [...graph.heirs(it)])], (edge) =>
      cell(edges.runs, edge),
    );
    const found = new Map<number, Confidence>();
    for (const [symbol, { confidence }] of steps) {
      walked.add(symbol);
      const kind = symbols.kind[symbol];
      if (kind === "screen" || kind === "route") found.set(symbol, weakest(confidence, least));
    }
    return found;
  }

  const ofFrame = memoize((key: string): Above => {
    const starts = key.split(",").map(Number);
    return ++walks > MOST_WALKS ? new Map() : from(starts, "exact");
  });

  /** What reaches every frame. One that would leave nothing, such as middleware or `Main`, is passed over. */
  function ofTrace(frames: readonly (readonly Source[])[]): Above {
    let common: Above = new Map();
    for (const sources of frames) {
      const next = ofFrame(sources.map(({ symbol }) => symbol).join());
      const both = common.size === 0 ? [...next] : [...next].filter(([symbol]) => common.has(symbol));
      const least = sources.length > 1 && common.size === 0 ? "possible" : "exact";
      if (both.length > 0) common = new Map(both.map(([symbol, sure]) => [symbol, weakest(sure, least)]));
    }
    return common;
  }

  const traces: (readonly Source[])[][] = [[]];
  const messages: (readonly Source[])[] = [];
  for (const { line, found } of lines) {
    for (const [index, item] of line.items.entries()) {
      if ("runtime" in item) traces.at(-1)?.push(...cell(found, index));
      else {
        messages.push(...cell(found, index));
        traces.push([]);
      }
    }
  }
  const startsOf = (isSure: boolean): number[] =>
    messages
      .filter(({ length }) => (length === 1) === isSure)
      .flatMap((sources) => sources.map(({ symbol }) => symbol));
  const byFrames = traces.flatMap((frames) => [...ofTrace(frames)]);
  const byMessages =
    byFrames.length > 0 ? [] : [...from(startsOf(true), "exact"), ...from(startsOf(false), "possible")];
  const above = new Map<number, Confidence>();
  for (const [symbol, confidence] of [...byFrames, ...byMessages])
    if (!above.has(symbol)) above.set(symbol, confidence);
  return { above, walked };
}

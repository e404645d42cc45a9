import { adjacency, type Adjacency } from "../graph/adjacency.ts";
import type { Direction } from "../graph/walk.ts";
import { remember } from "../snapshot/remember.ts";
import type { Columns, Snapshot } from "../snapshot/snapshot.ts";
import { loadSymbols, type Symbols } from "./load-symbols.ts";

const COLUMNS = ["source", "target", "relation", "confidence", "runs"] as const;

export interface LoadedGraph {
  readonly symbols: Symbols;
  readonly edges: Columns<"edges", (typeof COLUMNS)[number]>;
  /** From a symbol to what it depends on. */
  readonly down: Direction;
  readonly up: Direction;
  readonly children: Adjacency;
  /** The symbols whose `origin` a member is. */
  readonly heirs: Adjacency;
}

export const loadGraph = remember(async (snapshot: Snapshot): Promise<LoadedGraph> => {
  const [symbols, edges] = await Promise.all([loadSymbols(snapshot), snapshot.columns("edges", COLUMNS)]);
  const { source, target, confidence } = edges;
  return {
    symbols,
    edges,
    down: { edgesAt: adjacency(source, symbols.count), far: target, confidence },
    up: { edgesAt: adjacency(target, symbols.count), far: source, confidence },
    children: adjacency(symbols.parent, symbols.count),
    heirs: adjacency(symbols.origin, symbols.count),
  };
}, new WeakMap());

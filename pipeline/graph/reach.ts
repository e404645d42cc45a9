import { Confidence } from "../../schemas/vocabulary.ts";
import { cell } from "./cell.ts";
import type { Direction } from "./walk.ts";

export interface Reach {
  readonly hop: number;
  readonly confidence: Confidence;
  /** The edges from here back to a start. */
  readonly path: () => number[];
}

export interface ReachRules<Mode> {
  readonly starts: ReadonlyMap<number, Mode>;
  /** The mode in which an edge's far end is reached from a symbol in `mode`; undefined where it is not followed. */
  readonly follow: (edge: number, mode: Mode) => Mode | undefined;
  readonly depth: number;
  readonly weakest: Confidence;
}

interface Visit<Mode> {
  readonly symbol: number;
  readonly mode: Mode;
  readonly hop: number;
  readonly back?: { readonly edge: number; readonly visit: Visit<Mode> };
}

/**
 * What the starts reach, themselves aside. How a symbol was reached decides where the walk goes on from it. Each has
 * its shallowest hop, and the shortest of its surest paths.
 */
export function reach<Mode>(direction: Direction, rules: ReachRules<Mode>): Map<number, Reach> {
  const found = new Map<number, Reach>();
  const levels = Confidence.options.slice(0, Confidence.options.indexOf(rules.weakest) + 1);
  for (const [rank, confidence] of levels.entries()) {
    for (const visit of breadthFirst(direction, rules, new Set(levels.slice(0, rank + 1)))) {
      if (rules.starts.has(visit.symbol)) continue;
      const known = found.get(visit.symbol) ?? { hop: visit.hop, confidence, path: () => pathOf(visit) };
      found.set(visit.symbol, { ...known, hop: Math.min(known.hop, visit.hop) });
    }
  }
  return found;
}

function breadthFirst<Mode>(
  { edgesAt, far, confidence }: Direction,
  { starts, follow, depth }: ReachRules<Mode>,
  allowed: ReadonlySet<Confidence>,
): Visit<Mode>[] {
  const queue = [...starts].map(([symbol, mode]): Visit<Mode> => ({ symbol, mode, hop: 0 }));
  const seen = new Map<Mode, Set<number>>();
  for (const visit of queue) {
    if (visit.hop >= depth) break;
    for (const edge of edgesAt(visit.symbol)) {
      const mode = allowed.has(cell(confidence, edge)) ? follow(edge, visit.mode) : undefined;
      if (mode === undefined) continue;
      const [symbol, inMode] = [cell(far, edge), seen.get(mode) ?? new Set<number>()];
      if (inMode.has(symbol)) continue;
      seen.set(mode, inMode.add(symbol));
      queue.push({ symbol, mode, hop: visit.hop + 1, back: { edge, visit } });
    }
  }
  return queue;
}

function pathOf<Mode>(visit: Visit<Mode>): number[] {
  const edges: number[] = [];
  for (let { back } = visit; back; back = back.visit.back) edges.push(back.edge);
  return edges;
}

import { Confidence } from "../../schemas/vocabulary.ts";
import type { Adjacency } from "./adjacency.ts";
import { cell } from "./cell.ts";

/** The graph as seen in one direction. */
export interface Direction {
  readonly edgesAt: Adjacency;
  /** By edge: the symbol that it leads to. */
  readonly far: ArrayLike<number>;
  readonly confidence: ArrayLike<Confidence>;
}

export interface Step {
  /** Null at a start. */
  readonly from: number | null;
  readonly edge: number | null;
  readonly depth: number;
  /** The weakest on the way here. */
  readonly confidence: Confidence;
}

/**
 * Every symbol that the starts reach, each after the one that it was reached from. The walk is breadth-first, and takes
 * a weaker edge only once the stronger ones are spent, so that a doubtful shortcut never hides a certain path.
 */
export function walk(
  direction: Direction,
  starts: Iterable<number>,
  follows: (edge: number) => boolean,
): Map<number, Step> {
  const steps = new Map<number, Step>();
  for (const start of starts) steps.set(start, { from: null, edge: null, depth: 0, confidence: "exact" });

  for (const [rank, confidence] of Confidence.options.entries()) {
    const allowed = new Set(Confidence.options.slice(0, rank + 1));
    // A Map's iterator also visits what is added on the way, which makes it the queue.
    for (const [from, { depth }] of steps) {
      for (const edge of direction.edgesAt(from)) {
        const to = cell(direction.far, edge);
        if (steps.has(to) || !follows(edge) || !allowed.has(cell(direction.confidence, edge))) continue;
        steps.set(to, { from, edge, depth: depth + 1, confidence });
      }
    }
  }
  return steps;
}

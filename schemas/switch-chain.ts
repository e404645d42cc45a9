import { partsOf } from "./expression-parts.ts";
import type { Expr } from "./expression.ts";

export interface Arm {
  readonly test: Expr;
  readonly whenTrue: Expr;
}

/** Bodies are walked by recursion, and generated code has switches of thousands of arms, one inside another. */
const MAX_ARMS = 200;
const UNDECIDED: Expr = { kind: "other", items: [] };

/** For each chain, how many arms lie on its longest way down. */
const lengths = new WeakMap<Expr, number>();

function lengthOf(expr: Expr | undefined): number {
  if (!expr) return 0;
  return lengths.get(expr) ?? partsOf(expr).reduce((most, part) => Math.max(most, lengthOf(part)), 0);
}

function link(test: Expr, whenTrue: Expr, whenFalse: Expr | undefined): Expr {
  const chain: Expr = { kind: "if", test, whenTrue, whenFalse };
  lengths.set(chain, 1 + Math.max(lengthOf(test), lengthOf(whenTrue), lengthOf(whenFalse)));
  return chain;
}

/** A `switch` as a chain of tests, with `==` for constant cases. One too long becomes a choice of parts, any of which may run. */
export function switchChain(arms: readonly Arm[], fallback: Expr | undefined): Expr | undefined {
  if (arms.length > MAX_ARMS) {
    const middle = arms.length >> 1;
    return link(UNDECIDED, switchChain(arms.slice(0, middle), undefined)!, switchChain(arms.slice(middle), fallback));
  }
  const chain = arms.reduceRight((rest, { test, whenTrue }): Expr | undefined => link(test, whenTrue, rest), fallback);
  if (lengthOf(chain) <= MAX_ARMS) return chain;

  // The longest parts go nearest the top, so that a switch adds little to those inside it.
  const parts = [...arms.map(({ test, whenTrue }) => link(test, whenTrue, undefined)), ...(fallback ? [fallback] : [])];
  return parts.toSorted((a, b) => lengthOf(a) - lengthOf(b)).reduce((rest, part) => link(UNDECIDED, part, rest));
}

import type { Expr } from "./expression.ts";

export interface Arm {
  readonly test: Expr;
  readonly whenTrue: Expr;
}

/** Bodies are walked by recursion, and generated code has switches of thousands of arms. */
const MAX_ARMS = 200;

/** A `switch` as a chain of tests, with `==` for constant cases. A long one becomes a choice of two halves, either of which may run. */
export function switchChain(arms: readonly Arm[], fallback: Expr | undefined): Expr | undefined {
  if (arms.length <= MAX_ARMS) {
    return arms.reduceRight(
      (whenFalse, { test, whenTrue }): Expr | undefined => ({ kind: "if", test, whenTrue, whenFalse }),
      fallback,
    );
  }
  const middle = arms.length >> 1;
  return {
    kind: "if",
    test: { kind: "other", items: [] },
    whenTrue: switchChain(arms.slice(0, middle), undefined)!,
    whenFalse: switchChain(arms.slice(middle), fallback),
  };
}

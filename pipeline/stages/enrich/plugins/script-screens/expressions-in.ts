import type { Expr } from "../../../../../schemas/expression.ts";
import { partsOf } from "../../plugin.ts";

/** The expression and its parts to any depth, in the order written, without the parts of those that `stopsAt` picks. */
export function expressionsIn(root: Expr | undefined, stopsAt?: (expr: Expr) => boolean): Expr[] {
  const found: Expr[] = [];
  const pending = [root];
  while (pending.length > 0) {
    const expr = pending.pop();
    if (!expr) continue;
    found.push(expr);
    if (!stopsAt?.(expr)) for (const part of partsOf(expr).toReversed()) pending.push(part);
  }
  return found;
}

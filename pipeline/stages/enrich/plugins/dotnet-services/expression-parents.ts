import type { Expr } from "../../../../../schemas/expression.ts";
import { type CodeSymbol, partsOf } from "../../plugin.ts";

/** Every expression of a symbol's code, with the one that it is part of. */
export function expressionParents(holder: CodeSymbol): ReadonlyMap<Expr, Expr | undefined> {
  const parents = new Map<Expr, Expr | undefined>();
  for (const top of [holder.value, holder.body]) if (top) parents.set(top, undefined);
  for (const expr of parents.keys()) for (const part of partsOf(expr)) if (part) parents.set(part, expr);
  return parents;
}

/** The members that are taken one after another from an expression: `Where` and `Count` of `a.Where(b).Count()`. */
export function membersAfter(expr: Expr, parents: ReadonlyMap<Expr, Expr | undefined>): string[] {
  const parent = parents.get(expr);
  if (parent?.kind === "name") return [parent.name, ...membersAfter(parent, parents)];
  return parent?.kind === "call" && parent.callee === expr ? membersAfter(parent, parents) : [];
}

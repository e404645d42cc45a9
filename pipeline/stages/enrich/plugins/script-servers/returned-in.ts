import type { Expr } from "../../../../../schemas/expression.ts";
import { type Code, evaluate, partsOf, type Value } from "../../plugin.ts";

/** What the functions in a decorator's argument return. Their lambdas are in no body, where `resultOf` would look. */
export function returnedIn(value: Value, code: Code): Value {
  return value.flatMap((atom) =>
    atom.kind === "lambda" ? returns(atom.expr.body).flatMap((it) => evaluate(it, atom.env)) : code.resultOf([atom]),
  );
}

function returns(expr: Expr | undefined): (Expr | undefined)[] {
  if (!expr || expr.kind === "function") return [];
  return expr.kind === "return" ? [expr.value] : partsOf(expr).flatMap(returns);
}

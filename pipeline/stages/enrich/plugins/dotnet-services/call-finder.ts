import type { Expr } from "../../../../../schemas/expression.ts";
import { type Call, type Code, type CodeSymbol, memoize } from "../../plugin.ts";

/** Finds the call, creation or read of a member that an expression is. */
export function callFinder(code: Code): (expr: Expr) => Call | undefined {
  const byExpr = (calls: readonly Call[]): Map<Expr, Call> => new Map(calls.map((call) => [call.expr, call]));
  const calls = memoize((name: string) => byExpr(code.calls(name)));
  const reads = memoize((symbol: CodeSymbol | undefined) => byExpr(symbol ? code.reads(symbol) : []));
  return (expr) => {
    if (expr.kind === "name") return reads(code.symbols.get(expr.target)).get(expr);
    if (expr.kind === "new") return calls(expr.type.name).get(expr);
    return expr.kind === "call" ? calls(expr.callee.kind === "name" ? expr.callee.name : "").get(expr) : undefined;
  };
}

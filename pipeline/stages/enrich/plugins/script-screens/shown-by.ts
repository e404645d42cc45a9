import type { Expr } from "../../../../../schemas/expression.ts";
import { type Atom, type Code, type CodeSymbol, isCallable, isClass, type Runnable } from "../../plugin.ts";
import { expressionsIn } from "./expressions-in.ts";
import { orDefault } from "./loaded-by.ts";
import { option, placeOf, type Route, writtenOptions } from "./route.ts";

/**
 * The code behind one option of a route. Names are taken as written, because the value of `connect(a, b)(Page)` has
 * lost `a` and `b`, while the variable that holds it runs all three.
 */
export function shownBy(route: Route, name: string, code: Code): Runnable[] {
  const written = writtenOptions(route).findLast((it) => it.name === name)?.value;
  const named = namedIn(written, placeOf(route).holder, code);
  return named.length > 0 ? named : option(route, name).flatMap((atom) => runnablesOf(atom, route, code));
}

/** The functions and components in an expression, other than those of the routes nested in it. */
export function namedIn(
  root: Expr | undefined,
  holder: CodeSymbol,
  code: Code,
  isRoute?: (expr: Expr) => boolean,
): Runnable[] {
  const stopsAt = (expr: Expr): boolean =>
    expr.kind === "function" || (expr.kind === "name" && expr.target !== undefined) || isRoute?.(expr) === true;
  return expressionsIn(root, stopsAt).flatMap((expr): Runnable[] => {
    if (expr.kind === "function") return isRoute && expressionsIn(expr).some(isRoute) ? [] : [{ lambda: expr, holder }];
    const target = expr.kind === "name" ? code.symbols.get(expr.target) : undefined;
    return (target ? orDefault(target, code) : []).filter((it) => canRun(it, code)).map((symbol) => ({ symbol }));
  });
}

export function runnablesOf(atom: Atom, route: Route, code: Code): Runnable[] {
  if (atom.kind === "symbol") return orDefault(atom.symbol, code).map((symbol) => ({ symbol }));
  if (atom.kind === "element") return namedIn(atom.call.expr, atom.call.holder, code);
  if (atom.kind === "library") return atom.call ? namedIn(atom.call.expr, atom.call.holder, code) : [];
  if (atom.kind !== "lambda") return [];
  const { holder } = atom.env.point;
  // What a function of the estate hands out stays that function's code, since others may call it too.
  return [isCallable(holder) && holder !== placeOf(route).holder ? { symbol: holder } : { lambda: atom.expr, holder }];
}

function canRun(symbol: CodeSymbol, code: Code): boolean {
  if (isCallable(symbol) || isClass(symbol)) return true;
  return symbol.value !== undefined && code.body(symbol).sites.length > 0;
}

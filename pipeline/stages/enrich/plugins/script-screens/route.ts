// One entry of a table of routes, written as an object or as a tag.
import type { Expr, Property } from "../../../../../schemas/expression.ts";
import { type Atom, type Call, itemsOf, type Place, property, type Value } from "../../plugin.ts";
import { expressionsIn } from "./expressions-in.ts";

export interface Route {
  readonly atom: Atom;
  /** The call or tag that it was found from. */
  readonly call: Call;
}

export function routesIn(value: Value, call: Call): Route[] {
  return itemsOf(value).flatMap((atom) => (atom.kind === "constant" ? [] : { atom, call }));
}

/** Absent for a value that could not be followed to a route. */
export function exprOf({ atom }: Route): Expr | undefined {
  return atom.kind === "element" ? atom.call.expr : atom.kind === "object" ? atom.expr : undefined;
}

export function option({ atom, call }: Route, name: string): Value {
  const value = property(atom.kind === "element" ? atom.call.arg(0) : [atom], name, call);
  return itemsOf(value).filter(({ kind }) => kind !== "constant");
}

export function writtenOptions(route: Route): readonly Property[] {
  const expr = exprOf(route);
  return expr?.kind === "element" ? expr.attributes : expr?.kind === "object" ? expr.properties : [];
}

/** An object has no position, so it stands at the first name in it. */
export function placeOf({ atom, call }: Route): Place {
  if (atom.kind === "element") return { holder: atom.call.holder, at: atom.call.at };
  const first = atom.kind === "object" ? expressionsIn(atom.expr).find((expr) => "line" in expr) : undefined;
  if (!first || atom.kind !== "object") return { holder: call.holder, at: call.at };
  return { holder: atom.holder, at: { line: first.line, column: first.column } };
}

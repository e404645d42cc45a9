// Code that runs where no name stands for it. It is a call in the bound body, and no use.
import { unpackPosition } from "../../../../schemas/csharp-facts.ts";
import type { Expr } from "../../../../schemas/expression.ts";
import type { Context, Typed } from "./context.ts";
import { convert, findConversion, Fit } from "./convert.ts";
import type { Found, Type } from "./model.ts";
import { toRef } from "./types.ts";

/** Undefined unless the estate declares the member. Several members are candidates. */
export function impliedCall(
  context: Context,
  found: readonly Found[],
  on: Typed | undefined,
  args: readonly Expr[],
): Expr | undefined {
  const [first] = found;
  if (first?.member.id === undefined) return undefined;
  const ids = [...new Set(found.flatMap((it) => it.member.id ?? []))];
  const callee: Expr = {
    kind: "name",
    name: first.member.fact.name,
    ...unpackPosition(context.output.place),
    on: on?.expr,
    onType: toRef(on?.type ?? first.owner),
    ...(ids.length > 1 ? { candidates: ids } : { target: ids[0] }),
  };
  return { kind: "call", callee, args };
}

/** The value as `to`, through a conversion operator of the estate where it takes one. */
export function converted(context: Context, { expr, type }: Typed, to: Type, isCast = false): Expr {
  const { table } = context;
  const found = findConversion(type, to, table, isCast);
  if (!found || convert(type, to, table) < Fit.userDefined) return expr;
  return impliedCall(context, [found], undefined, [expr]) ?? expr;
}

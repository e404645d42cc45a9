// Code that runs where no name stands for it. It is a call in the bound body, and no use.
import type { Expr } from "../../../../schemas/expression.ts";
import type { Context, Typed } from "./context.ts";
import { convert, findConversion, Fit, infer } from "./convert.ts";
import { findExtensionMethods } from "./find-extensions.ts";
import { findMembers, signatureOf } from "./hierarchy.ts";
import type { Found, Type } from "./model.ts";
import { idsOf, methodExpr } from "./name-expr.ts";
import { startInference, substitute } from "./substitute.ts";
import { NONE, UNKNOWN } from "./types.ts";

/** Undefined unless the estate declares the member. Several members are candidates. */
export function impliedCall(
  context: Context,
  found: readonly Found[],
  on: Typed | undefined,
  args: readonly Expr[],
): Expr | undefined {
  const first = found[0];
  if (first?.member.id === undefined) return undefined;
  const syntax = { name: first.member.fact.name, at: context.output.place };
  const callee = methodExpr(syntax, on?.expr, on?.type ?? first.owner, idsOf(found), NONE);
  return { kind: "call", callee, args, names: undefined, type: undefined };
}

/** A method that the language finds by name and count, such as `Deconstruct`: a member, else an extension. */
export function callByShape(
  context: Context,
  on: Typed,
  name: string,
  count: number,
): { readonly call?: Expr; readonly parameters: readonly Type[]; readonly type: Type } | undefined {
  const { table, self } = context;
  const own = findMembers(on.type, name, table, self).find((it) => it.member.fact.parameters?.length === count);
  const found =
    own ?? findExtensionMethods(context, name, on.type).find((it) => it.member.fact.parameters?.length === count + 1);
  if (!found) return undefined;
  const { parameters, type } = signatureOf(found.member);
  const inferred = startInference(found.owner, found.member.typeParameters);
  if (!own) infer(parameters[0]?.type ?? UNKNOWN, on.type, inferred, found.member.typeParameters, table);
  return {
    call: own ? impliedCall(context, [found], on, []) : impliedCall(context, [found], undefined, [on.expr]),
    parameters: parameters.slice(own ? 0 : 1).map((it) => substitute(it.type, inferred)),
    type: substitute(type, inferred),
  };
}

/** The value as `to`, through a conversion operator of the estate where it takes one. */
export function converted(context: Context, { expr, type }: Typed, to: Type, isCast = false): Expr {
  const { table } = context;
  if (type === to && to.args.length === 0) return expr;
  const found = findConversion(type, to, table, isCast);
  if (!found || convert(type, to, table) < Fit.userDefined) return expr;
  return impliedCall(context, [found], undefined, [expr]) ?? expr;
}

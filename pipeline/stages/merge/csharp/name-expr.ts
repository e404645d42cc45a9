import { type NameSyntax, unpackPosition } from "../../../../schemas/csharp-facts.ts";
import type { Expr, NameExpr, SymbolId, TypeRef } from "../../../../schemas/expression.ts";
import type { Found, Type } from "./model.ts";
import { toArgumentRef, toRef } from "./types.ts";

export const THIS: Expr = { kind: "this" };

export function nameExpr(
  { name, at }: Pick<NameSyntax, "name" | "at">,
  on?: Expr,
  onType?: Type,
  target?: SymbolId,
  type?: Type,
  typeArgs?: readonly TypeRef[],
  candidates?: readonly SymbolId[],
): NameExpr {
  const { line, column } = unpackPosition(at);
  return {
    kind: "name",
    name,
    line,
    column,
    on,
    onType: onType && toRef(onType),
    target,
    candidates,
    typeArgs,
    type: type && toRef(type),
  };
}

/** The name of a method: one id is its target, and several are candidates. */
export function methodExpr(
  syntax: Pick<NameSyntax, "name" | "at">,
  on: Expr | undefined,
  onType: Type | undefined,
  ids: readonly SymbolId[],
  typeArgs: readonly Type[],
): NameExpr {
  const refs = typeArgs.length > 0 ? typeArgs.map(toArgumentRef) : undefined;
  return ids.length > 1
    ? nameExpr(syntax, on, onType, undefined, undefined, refs, ids)
    : nameExpr(syntax, on, onType, ids[0], undefined, refs);
}

/** Of those that the estate declares, each once. */
export function idsOf(found: readonly Found[]): SymbolId[] {
  const ids: SymbolId[] = [];
  for (const { member } of found) if (member.id !== undefined && !ids.includes(member.id)) ids.push(member.id);
  return ids;
}

import type { ArgumentSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Arguments, Expr } from "../../../../schemas/expression.ts";
import { AS_VALUE, meaningOf } from "./bind-name.ts";
import { chooseOverload, type Match } from "./choose-overload.ts";
import {
  type Argument,
  bind,
  type Context,
  impliedArgument,
  type Meaning,
  type MethodGroup,
  recordCandidates,
  recordUse,
  type Typed,
  untyped,
} from "./context.ts";
import { Fit, infer } from "./convert.ts";
import { delegateOf, signatureOf } from "./hierarchy.ts";
import { converted } from "./implied-call.ts";
import type { Found, SymbolTable, Type } from "./model.ts";
import { idsOf, methodExpr, nameExpr, THIS } from "./name-expr.ts";
import { resolveType } from "./resolve-type.ts";
import { substitute, substitutionOf } from "./substitute.ts";
import { FOREIGN, isUnknown, libraryType, NONE, UNKNOWN } from "./types.ts";

export function needsTarget(syntax: Syntax | undefined): boolean {
  switch (syntax?.kind) {
    case "function":
    case "collection":
      return true;
    case "new":
    case "declare":
    case "default":
      return !syntax.type;
    case "if":
      return [syntax.whenTrue, syntax.whenFalse].some((it) => it?.kind !== "default" && needsTarget(it));
    case "tuple":
      return syntax.items.some((it) => needsTarget(it.value));
    default:
      return false;
  }
}

function writtenParameters({ scope }: Context, syntax: Syntax): Type[] | undefined {
  if (syntax.kind !== "function" || !syntax.parameters?.[0]?.type) return undefined;
  return syntax.parameters.map((it) => resolveType(it.type, scope));
}

/** Binds the arguments whose type does not depend on the overload. */
export function prepareArguments(context: Context, written: readonly ArgumentSyntax[]): readonly Argument[] {
  if (written.length === 0) return NONE;
  const args: Argument[] = [];
  for (const argument of written) args.push(prepareArgument(context, argument));
  return args;
}

function prepareArgument(context: Context, { name, value, byReference }: ArgumentSyntax): Argument {
  if (needsTarget(value))
    return {
      name,
      byReference,
      syntax: value,
      bound: undefined,
      group: undefined,
      takes: writtenParameters(context, value),
    };
  const meaning = value.kind === "name" ? meaningOf(context, value, AS_VALUE) : undefined;
  if (meaning?.kind === "methods")
    return { name, byReference: undefined, syntax: undefined, bound: undefined, group: meaning, takes: undefined };
  const bound = meaning ? asValue(context, meaning, UNKNOWN) : bind(context, value);
  return { name, byReference, syntax: undefined, bound, group: undefined, takes: undefined };
}

/**
 * Binds the others in order, since what one lambda returns may be what the next one takes. `isForeign` says that the
 * callee is a library's and has met nothing of the estate; the result says whether that still holds.
 */
export function finishArguments(
  context: Context,
  args: readonly Argument[],
  match: Match | undefined,
  isForeign = false,
): Arguments & { readonly isForeign: boolean } {
  if (args.length === 0) return { args: NONE, names: undefined, isForeign };
  let staysForeign = isForeign && !args.some((it) => it.bound?.type.mayCarryEstate);
  const exprs = args.map(({ bound, group, syntax }, index): Expr => {
    const declared = match?.declared[index] ?? UNKNOWN;
    if (bound)
      return match?.fits[index] === Fit.userDefined
        ? converted(context, bound, substitute(declared, match.inferred))
        : bound.expr;
    const expected = match ? substitute(declared, match.inferred) : staysForeign ? FOREIGN : UNKNOWN;
    const value = group ? asValue(context, group, expected) : bind(context, syntax ?? { kind: "default" }, expected);
    if (match && match.open.length > 0) inferFromBound(match, declared, value.type, context.table);
    staysForeign &&= !value.type.mayCarryEstate;
    return value.expr;
  });
  const names = args.some((it) => it.name) ? args.map((it) => it.name ?? null) : undefined;
  return { args: exprs, names, isForeign: staysForeign };
}

function inferFromBound({ inferred, open }: Match, declared: Type, actual: Type, table: SymbolTable): void {
  const wanted = delegateOf(declared);
  if (!wanted) return infer(declared, actual, inferred, open, table);
  const given = delegateOf(actual);
  // A function may take a base type of what it is given, so its parameters only fill gaps.
  wanted.parameters.forEach((it, position) => {
    if (isUnknown(substitute(it, inferred))) infer(it, given?.parameters[position] ?? UNKNOWN, inferred, open, table);
  });
  infer(wanted.returns, given?.returns ?? UNKNOWN, inferred, open, table);
}

export function asValue(context: Context, meaning: Meaning, expected: Type): Typed {
  if (meaning.kind === "namespace") return untyped(nameExpr(meaning.syntax));
  if (meaning.kind === "methods") return bindMethodGroup(context, meaning, expected);
  return meaning.kind === "type" ? untyped(meaning.expr) : meaning;
}

/** A method used as a value. */
function bindMethodGroup(context: Context, group: MethodGroup, expected: Type): Typed {
  const { table } = context;
  const wanted = delegateOf(expected)?.parameters.map((type) => impliedArgument({ expr: THIS, type }));
  const matches = wanted ? chooseOverload(group.found, wanted, group.typeArgs, table) : [];
  const found = matches.length > 0 ? matches.map((it) => it.found) : withoutOverridden(group.found);
  const [first] = found;
  let type = UNKNOWN;
  if (first && found.length === 1) {
    const { parameters, type: returns } = signatureOf(first.member);
    const shape = libraryType(table, "Func", [...parameters.map((it) => it.type), returns]);
    type = substitute(shape, matches[0]?.inferred ?? substitutionOf(first.owner));
  }
  if (group.local) return { expr: group.local.expr, type };
  const ids = idsOf(found);
  if (ids.length > 1) recordCandidates(context, group.syntax.at, ids, "references");
  else recordUse(context, group.syntax.at, ids[0], "references");
  const { syntax, typeArgs, qualifier } = group;
  if (first?.member.isStatic && !qualifier)
    return { expr: methodExpr(syntax, undefined, first.owner, ids, typeArgs), type };
  const on = group.receiver ?? qualifier;
  return { expr: methodExpr(syntax, on?.expr, on?.type, ids, typeArgs), type };
}

function withoutOverridden(found: readonly Found[]): readonly Found[] {
  const count = (it: Found): number => it.member.fact.parameters?.length ?? 0;
  return found.filter(
    (it, index) => !found.slice(0, index).some((near) => near.owner.def !== it.owner.def && count(near) === count(it)),
  );
}

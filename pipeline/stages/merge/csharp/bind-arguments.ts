import type { ArgumentSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Arguments, SymbolId } from "../../../../schemas/expression.ts";
import { meaningOf, nameExpr } from "./bind-name.ts";
import { chooseOverload, type Match } from "./choose-overload.ts";
import {
  type Argument,
  bind,
  type Context,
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
import type { Found, Type } from "./model.ts";
import { resolveType } from "./resolve-type.ts";
import {
  FOREIGN,
  isUnknown,
  libraryType,
  mayCarryEstate,
  substitute,
  substitutionOf,
  toArgumentRef,
  toRef,
  UNKNOWN,
} from "./types.ts";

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
export function prepareArguments(context: Context, args: readonly ArgumentSyntax[]): Argument[] {
  return args.map(({ name, value, byReference }): Argument => {
    if (needsTarget(value)) return { name, byReference, syntax: value, takes: writtenParameters(context, value) };
    if (value.kind !== "name") return { name, byReference, bound: bind(context, value) };
    const meaning = meaningOf(context, value, {});
    return meaning.kind === "methods"
      ? { name, group: meaning }
      : { name, byReference, bound: asValue(context, meaning, UNKNOWN) };
  });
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
): { bound: Arguments; isForeign: boolean } {
  let staysForeign = isForeign && !args.some((it) => it.bound && mayCarryEstate(it.bound.type));
  const exprs = args.map(({ bound, group, syntax }, index) => {
    const declared = match?.declared[index] ?? UNKNOWN;
    if (bound)
      return match?.fits[index] === Fit.userDefined
        ? converted(context, bound, substitute(declared, match.inferred))
        : bound.expr;
    const expected = match ? substitute(declared, match.inferred) : staysForeign ? FOREIGN : UNKNOWN;
    const value = group ? asValue(context, group, expected) : bind(context, syntax ?? { kind: "default" }, expected);
    if (match && match.open.length > 0) {
      const [wanted, given] = [delegateOf(declared), delegateOf(value.type)];
      const unify = (a: Type, b: Type | undefined): void =>
        infer(a, b ?? UNKNOWN, match.inferred, match.open, context.table);
      if (!wanted) unify(declared, value.type);
      else {
        // A function may take a base type of what it is given, so its parameters only fill gaps.
        wanted.parameters.forEach((it, position) => {
          if (isUnknown(substitute(it, match.inferred))) unify(it, given?.parameters[position]);
        });
        unify(wanted.returns, given?.returns);
      }
    }
    staysForeign &&= !mayCarryEstate(value.type);
    return value.expr;
  });
  const names = args.some((it) => it.name) ? args.map((it) => it.name ?? null) : undefined;
  return { bound: { args: exprs, names }, isForeign: staysForeign };
}

export function idsOf(found: readonly Found[]): SymbolId[] {
  return [...new Set(found.flatMap((it) => it.member.id ?? []))];
}

export function asValue(context: Context, meaning: Meaning, expected: Type): Typed {
  if (meaning.kind === "namespace") return untyped(nameExpr(meaning.syntax));
  if (meaning.kind === "methods") return bindMethodGroup(context, meaning, expected);
  return meaning.kind === "type" ? untyped(meaning.expr) : meaning;
}

/** A method used as a value. */
function bindMethodGroup(context: Context, group: MethodGroup, expected: Type): Typed {
  const { table } = context;
  const wanted = delegateOf(expected)?.parameters.map((type): Argument => ({
    bound: { expr: { kind: "this" }, type },
  }));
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
  const typeArgs = group.typeArgs.length > 0 ? group.typeArgs.map(toArgumentRef) : undefined;
  const binding = ids.length > 1 ? { candidates: ids, typeArgs } : { target: ids[0], typeArgs };
  if (first?.member.isStatic && !group.qualifier)
    return { expr: { ...nameExpr(group.syntax, undefined, binding), onType: toRef(first.owner) }, type };
  return { expr: nameExpr(group.syntax, group.receiver ?? group.qualifier, binding), type };
}

function withoutOverridden(found: readonly Found[]): readonly Found[] {
  const count = (it: Found): number => it.member.fact.parameters?.length ?? 0;
  return found.filter(
    (it, index) => !found.slice(0, index).some((near) => near.owner.def !== it.owner.def && count(near) === count(it)),
  );
}

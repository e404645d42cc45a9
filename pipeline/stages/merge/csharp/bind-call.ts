import type { CallSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import { asValue, finishArguments, prepareArguments } from "./bind-arguments.ts";
import { AS_CALLEE, AS_VALUE_OR_TYPE, meaningOf } from "./bind-name.ts";
import { chooseOverload, idsOfMatches, type Match, matchByShape, worstFit } from "./choose-overload.ts";
import {
  type Argument,
  bind,
  type Context,
  findLocal,
  impliedArgument,
  type MethodGroup,
  recordCandidates,
  recordUse,
  type Typed,
} from "./context.ts";
import { Fit } from "./convert.ts";
import { findBlockMembers, findExtensions } from "./find-extensions.ts";
import { ancestorsOf, findMembers, signatureOf } from "./hierarchy.ts";
import { keep } from "./keep.ts";
import { objectMemberType, recordMissing } from "./missing-member.ts";
import type { Found, Type } from "./model.ts";
import { methodExpr } from "./name-expr.ts";
import { refineByTrial } from "./refine-by-trial.ts";
import { substitute, substituteAll } from "./substitute.ts";
import { FOREIGN, isEstate, isUnknown, libraryType, NONE, sameType, toRef, underlying, UNKNOWN } from "./types.ts";

interface Resolution {
  readonly matches: readonly Match[];
  /** The receiver is then the first argument. */
  readonly isExtension: boolean;
  /** Why the choice is only inferred. */
  readonly rule: string | undefined;
}

function resolution(matches: readonly Match[], isExtension = false, rule?: string): Resolution {
  return { matches, isExtension, rule };
}

export function bindCall(context: Context, syntax: CallSyntax): Typed {
  const { callee } = syntax;
  const named = syntax.args[0]?.value;
  if (callee.kind === "name" && callee.name === "nameof" && !callee.on && named && !findLocal(context, "nameof"))
    return bindNameof(context, named);
  const meaning = meaningOf(context, callee, AS_CALLEE);
  const args = prepareArguments(context, syntax.args);
  if (meaning.kind === "methods") return bindMethodCall(context, meaning, args);
  const value = asValue(context, meaning, UNKNOWN);
  const [match] = matchByShape(findMembers(value.type, "Invoke", context.table, undefined), args, NONE, context.table);
  const bound = finishArguments(context, args, match);
  const type = resultOf(match);
  return { expr: { kind: "call", callee: value.expr, args: bound.args, names: bound.names, type: toRef(type) }, type };
}

function bindNameof(context: Context, named: Syntax): Typed {
  if (named.kind !== "name") return bind(context, named);
  asValue(context, meaningOf(context, named, AS_VALUE_OR_TYPE), UNKNOWN);
  return { expr: { kind: "literal", value: named.name }, type: libraryType(context.table, "string") };
}

function resultOf(match: Match | undefined): Type {
  return match ? substitute(signatureOf(match.found.member).type, match.inferred) : UNKNOWN;
}

function bindMethodCall(context: Context, group: MethodGroup, written: readonly Argument[]): Typed {
  const { syntax, receiver, qualifier } = group;
  const { matches, isExtension, rule } = resolve(context, group, written);
  const passed = isExtension ? [impliedArgument(receiver), ...written] : written;
  const match = matches[0];
  const ids = idsOfMatches(matches);
  const on = receiver ?? qualifier;
  const mayBeForeign =
    !match && on !== undefined && !on.type.mayCarryEstate && !group.typeArgs.some((it) => it.mayCarryEstate);
  const bound = finishArguments(context, passed, match, mayBeForeign);
  const keepsReceiver = isExtension && ids.length === 0;
  const args = keepsReceiver ? bound.args.slice(1) : bound.args;
  const names = keepsReceiver ? bound.names?.slice(1) : bound.names;

  let type =
    ids.length > 1 && !matches.every((it) => sameType(resultOf(it), resultOf(match))) ? UNKNOWN : resultOf(match);
  if (!match && receiver?.type.nullable && syntax.name === "GetValueOrDefault") type = underlying(receiver.type);
  else if (!match) type = objectMemberType(context, syntax.name) ?? (bound.isForeign ? FOREIGN : UNKNOWN);
  if (group.local) return { expr: { kind: "call", callee: group.local.expr, args, names, type: toRef(type) }, type };

  if (ids.length > 1) recordCandidates(context, syntax.at, ids, "calls");
  else if (match) recordUse(context, syntax.at, ids[0], "calls", rule ?? ruleOf(group, match));
  else recordMissing(context, syntax, on?.type);

  const typeArgs = match?.open.length ? substituteAll(match.open, match.inferred) : group.typeArgs;
  const isStatic = match && (isExtension ? !keepsReceiver : match.found.member.isStatic && !qualifier);
  const callee = isStatic
    ? methodExpr(syntax, undefined, match.found.owner, ids, typeArgs)
    : methodExpr(syntax, on?.expr, on?.type, ids, typeArgs);
  return { expr: { kind: "call", callee, args, names, type: toRef(type) }, type };
}

function ruleOf(group: MethodGroup, match: Match): string | undefined {
  if (worstFit(match) < Fit.maybe) return undefined;
  const count = match.found.member.fact.parameters?.length;
  const hasRival = group.found.some(
    ({ member, owner }) =>
      member !== match.found.member && owner.def === match.found.owner.def && member.fact.parameters?.length === count,
  );
  return hasRival ? "likeliest_overload" : undefined;
}

/** Members first, then the estate's extensions, then a library's; a guess only where nothing is sure. */
function resolve(context: Context, group: MethodGroup, args: readonly Argument[]): Resolution {
  const { table } = context;
  const { syntax, receiver, qualifier, typeArgs } = group;
  const members = reachable(group);
  const own =
    members.length === 0 ? NONE : chooseOverload(members, args, typeArgs, table, refineByTrial(context, args));
  const first = own[0];
  // An outline that takes any arguments does not show that the library has an overload for these.
  const isCatchAll =
    first?.found.member.id === undefined && first?.found.member.fact.parameters?.[0]?.modifier === "params";
  if (first && !isCatchAll && worstFit(first) < Fit.unlikely) return resolution(own);

  let guess: Resolution | undefined;
  if (receiver && syntax.on) {
    for (const found of findExtensions(context, syntax.name)) {
      const matches = chooseExtension(context, found, receiver, args, typeArgs);
      const best = matches[0];
      if (!best) continue;
      const isSure = (best.fits[0] ?? Fit.no) < Fit.maybe;
      if (isSure && worstFit(best) < (isCatchAll ? Fit.maybe : Fit.unlikely)) return resolution(matches, true);
      guess ??= resolution(matches, true, "extension_in_scope");
    }
    const outlined = table.library.extensions.get(syntax.name);
    const library = outlined && !first ? chooseExtension(context, outlined, receiver, args, typeArgs) : NONE;
    const best = library[0];
    // The outline says `this object` where it does not know what is extended.
    const isLibrarySure =
      best && best.declared[0]?.name !== "object" && ((best.fits[0] ?? Fit.no) < Fit.maybe || isUnknown(receiver.type));
    if (best && (isLibrarySure || !guess)) return resolution(library, true);
    if (isUnknown(receiver.type) && !outlined && table.libraryNames.has(syntax.name)) guess = undefined;
  } else if (qualifier) {
    const found = findBlockMembers(context, syntax.name, qualifier.type).map((it) => it.found);
    if (found.length > 0) guess = resolution(chooseOverload(found, args, typeArgs, table));
  }
  if (first) return resolution(own);
  if (guess) return guess;
  if (members.length === 0) return resolution(NONE);

  // The code compiles, so where no library can supply the method, our idea of an argument's type is what is wrong.
  const on = (receiver ?? qualifier)?.type;
  const shaped = matchByShape(members, args, typeArgs, table);
  const mayBeLibrary =
    on &&
    (ancestorsOf(on, table).some((it) => !isEstate(it)) ||
      objectMemberType(context, syntax.name) ||
      table.library.extensions.has(syntax.name));
  return resolution(
    mayBeLibrary ? shaped.filter((it) => it.found.member.id === undefined) : shaped,
    false,
    "argument_count",
  );
}

function chooseExtension(
  context: Context,
  found: readonly Found[],
  receiver: Typed,
  written: readonly Argument[],
  typeArgs: readonly Type[],
): readonly Match[] {
  const args = [impliedArgument(receiver), ...written];
  const methods = keep(found, (it) => !it.member.fact.receiver);
  return keep(
    chooseOverload(methods, args, typeArgs, context.table, refineByTrial(context, args)),
    ({ fits }) => fits[0] !== Fit.userDefined && (fits[0] !== Fit.unlikely || receiver.type === UNKNOWN),
  );
}

/** A type reaches static methods and a value the others, where the name has both. */
function reachable({ found, syntax, qualifier }: MethodGroup): readonly Found[] {
  if (found.length === 0) return found;
  const { on } = syntax;
  const takesBoth = !on || (!qualifier && on.kind === "name" && on.name === found[0]?.owner.name);
  return keep(
    found,
    ({ member }) =>
      member.isMethod && (takesBoth || member.id === undefined || member.isStatic === (qualifier !== undefined)),
  );
}

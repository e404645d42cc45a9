import type { CallSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import { asValue, finishArguments, idsOf, prepareArguments } from "./bind-arguments.ts";
import { meaningOf, nameExpr, objectMemberType, recordMissing } from "./bind-name.ts";
import { chooseOverload, type Match, matchByShape, worstFit } from "./choose-overload.ts";
import {
  type Argument,
  bind,
  type Context,
  findLocal,
  type MethodGroup,
  recordCandidates,
  recordUse,
  type Typed,
} from "./context.ts";
import { Fit } from "./convert.ts";
import { findBlockMembers, findExtensions, findLibraryExtensions } from "./find-extensions.ts";
import { ancestorsOf, findMembers, signatureOf } from "./hierarchy.ts";
import type { Found, Type } from "./model.ts";
import { refineByTrial } from "./refine-by-trial.ts";
import {
  FOREIGN,
  isEstate,
  isUnknown,
  libraryType,
  mayCarryEstate,
  sameType,
  substitute,
  toArgumentRef,
  toRef,
  underlying,
  UNKNOWN,
} from "./types.ts";

interface Resolution {
  readonly matches: readonly Match[];
  /** The receiver is then the first argument. */
  readonly isExtension?: boolean;
  /** Why the choice is only inferred. */
  readonly rule?: string;
}

export function bindCall(context: Context, syntax: CallSyntax): Typed {
  const { callee } = syntax;
  const named = syntax.args[0]?.value;
  if (callee.kind === "name" && callee.name === "nameof" && !callee.on && named && !findLocal(context, "nameof"))
    return bindNameof(context, named);
  const meaning = meaningOf(context, callee, { isCalled: true });
  const args = prepareArguments(context, syntax.args);
  if (meaning.kind === "methods") return bindMethodCall(context, meaning, args);
  const value = asValue(context, meaning, UNKNOWN);
  const [match] = matchByShape(findMembers(value.type, "Invoke", context.table, undefined), args, [], context.table);
  const { bound } = finishArguments(context, args, match);
  const type = resultOf(match);
  return { expr: { kind: "call", callee: value.expr, ...bound, type: toRef(type) }, type };
}

function bindNameof(context: Context, named: Syntax): Typed {
  if (named.kind !== "name") return bind(context, named);
  asValue(context, meaningOf(context, named, { mayBeType: true }), UNKNOWN);
  return { expr: { kind: "literal", value: named.name }, type: libraryType(context.table, "string") };
}

function resultOf(match: Match | undefined): Type {
  return match ? substitute(signatureOf(match.found.member).type, match.inferred) : UNKNOWN;
}

function bindMethodCall(context: Context, group: MethodGroup, written: readonly Argument[]): Typed {
  const { syntax, receiver, qualifier } = group;
  const { matches, isExtension, rule } = resolve(context, group, written);
  const passed = isExtension ? [{ bound: receiver }, ...written] : written;
  const [match] = matches;
  const ids = idsOf(matches.map((it) => it.found));
  const on = receiver ?? qualifier;
  const mayBeForeign = !match && on !== undefined && ![on.type, ...group.typeArgs].some(mayCarryEstate);
  const { bound: all, isForeign } = finishArguments(context, passed, match, mayBeForeign);
  const keepsReceiver = isExtension && ids.length === 0;
  const args = keepsReceiver ? { args: all.args.slice(1), names: all.names?.slice(1) } : all;

  let type =
    ids.length > 1 && !matches.every((it) => sameType(resultOf(it), resultOf(match))) ? UNKNOWN : resultOf(match);
  if (!match && receiver?.type.nullable && syntax.name === "GetValueOrDefault") type = underlying(receiver.type);
  else if (!match) type = objectMemberType(context, syntax.name) ?? (isForeign ? FOREIGN : UNKNOWN);
  if (group.local) return { expr: { kind: "call", callee: group.local.expr, ...args, type: toRef(type) }, type };

  if (ids.length > 1) recordCandidates(context, syntax.at, ids, "calls");
  else if (match) recordUse(context, syntax.at, ids[0], "calls", rule ?? ruleOf(group, match));
  else recordMissing(context, syntax, on?.type);

  const typeArgs = match?.open.length ? match.open.map((it) => substitute(it, match.inferred)) : group.typeArgs;
  const binding = {
    ...(ids.length > 1 ? { candidates: ids } : { target: ids[0] }),
    typeArgs: typeArgs.length > 0 ? typeArgs.map(toArgumentRef) : undefined,
  };
  const isStatic = match && (isExtension ? !keepsReceiver : match.found.member.isStatic && !qualifier);
  const callee = isStatic
    ? { ...nameExpr(syntax, undefined, binding), onType: toRef(match.found.owner) }
    : nameExpr(syntax, on, binding);
  return { expr: { kind: "call", callee, ...args, type: toRef(type) }, type };
}

function ruleOf(group: MethodGroup, match: Match): string | undefined {
  const count = match.found.member.fact.parameters?.length;
  const hasRival = group.found.some(
    ({ member, owner }) =>
      member !== match.found.member && owner.def === match.found.owner.def && member.fact.parameters?.length === count,
  );
  return hasRival && worstFit(match) >= Fit.maybe ? "likeliest_overload" : undefined;
}

/** Members first, then the estate's extensions, then a library's; a guess only where nothing is sure. */
function resolve(context: Context, group: MethodGroup, args: readonly Argument[]): Resolution {
  const { table } = context;
  const { syntax, receiver, qualifier, typeArgs } = group;
  const members = reachable(group);
  const own = chooseOverload(members, args, typeArgs, table, refineByTrial(context, args));
  // An outline that takes any arguments does not show that the library has an overload for these.
  const isCatchAll =
    own[0]?.found.member.id === undefined && own[0]?.found.member.fact.parameters?.[0]?.modifier === "params";
  if (own[0] && !isCatchAll && worstFit(own[0]) < Fit.unlikely) return { matches: own };

  let guess: Resolution | undefined;
  if (receiver && syntax.on) {
    const extended = [{ bound: receiver }, ...args];
    const choose = (found: readonly Found[]): Match[] =>
      chooseOverload(
        found.filter((it) => !it.member.fact.receiver),
        extended,
        typeArgs,
        table,
        refineByTrial(context, extended),
      ).filter(({ fits }) => fits[0] !== Fit.userDefined && (fits[0] !== Fit.unlikely || receiver.type === UNKNOWN));
    for (const found of findExtensions(context, syntax.name)) {
      const matches = choose(found);
      const [first] = matches;
      if (!first) continue;
      const isSure = (first.fits[0] ?? Fit.no) < Fit.maybe;
      if (isSure && worstFit(first) < (isCatchAll ? Fit.maybe : Fit.unlikely)) return { matches, isExtension: true };
      guess ??= { matches, isExtension: true, rule: "extension_in_scope" };
    }
    const library = own.length > 0 ? [] : choose(findLibraryExtensions(context, syntax.name));
    // The outline says `this object` where it does not know what is extended.
    const isLibrarySure =
      library[0] &&
      library[0].declared[0]?.name !== "object" &&
      ((library[0].fits[0] ?? Fit.no) < Fit.maybe || isUnknown(receiver.type));
    if (library.length > 0 && (isLibrarySure || !guess)) return { matches: library, isExtension: true };
    if (
      isUnknown(receiver.type) &&
      library.length === 0 &&
      table.libraryNames.has(syntax.name) &&
      !table.library.extensions.has(syntax.name)
    )
      guess = undefined;
  } else if (qualifier) {
    const found = findBlockMembers(context, syntax.name, qualifier.type).map((it) => it.found);
    if (found.length > 0) guess = { matches: chooseOverload(found, args, typeArgs, table) };
  }
  if (own.length > 0) return { matches: own };
  if (guess) return guess;

  // The code compiles, so where no library can supply the method, our idea of an argument's type is what is wrong.
  const on = (receiver ?? qualifier)?.type;
  const shaped = matchByShape(members, args, typeArgs, table);
  const mayBeLibrary =
    on &&
    (ancestorsOf(on, table).some((it) => !isEstate(it)) ||
      objectMemberType(context, syntax.name) ||
      table.library.extensions.has(syntax.name));
  return {
    matches: mayBeLibrary ? shaped.filter((it) => it.found.member.id === undefined) : shaped,
    rule: "argument_count",
  };
}

/** A type reaches static methods and a value the others, where the name has both. */
function reachable({ found, syntax, qualifier }: MethodGroup): readonly Found[] {
  const methods = found.filter((it) => it.member.fact.kind === "method");
  if (!syntax.on) return methods;
  const fitting = methods.filter(
    (it) => it.member.id === undefined || it.member.isStatic === (qualifier !== undefined),
  );
  const isAmbiguous = !qualifier && syntax.on.kind === "name" && syntax.on.name === found[0]?.owner.name;
  return isAmbiguous ? methods : fitting;
}

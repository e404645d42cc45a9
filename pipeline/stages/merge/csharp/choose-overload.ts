import type { SymbolId } from "../../../../schemas/expression.ts";
import type { Argument } from "./context.ts";
import { convert, Fit, infer, worst } from "./convert.ts";
import { fitArgument } from "./fit-argument.ts";
import { delegateOf, elementOf, signatureOf } from "./hierarchy.ts";
import type { Found, Inference, Member, Substitution, SymbolTable, Type } from "./model.ts";
import { idsOf } from "./name-expr.ts";
import { startInference, substitute } from "./substitute.ts";
import { isInterface, isUnknown, NONE, NULL, sameType, UNKNOWN } from "./types.ts";

export interface Match {
  readonly found: Found;
  /** For each argument, its parameter's type as declared. */
  readonly declared: readonly Type[];
  /** The receiver's type arguments and the method's own, unknown until inferred. */
  readonly inferred: Inference;
  /** The method's type parameters, unless the call wrote them. */
  readonly open: readonly Type[];
  readonly fits: readonly Fit[];
  readonly isExpanded: boolean;
  readonly usesDefaults: boolean;
}

/** The best overloads that apply: none, one, or several that the known types cannot tell apart. */
export function chooseOverload(
  candidates: readonly Found[],
  args: readonly Argument[],
  typeArgs: readonly Type[],
  table: SymbolTable,
  refine?: (match: Match) => Match,
): readonly Match[] {
  if (candidates.length === 0) return NONE;
  const fitting: Match[] = [];
  for (const found of candidates) {
    const normal = match(found, args, typeArgs, false, table);
    const expanded = normal && worstFit(normal) < Fit.unlikely ? undefined : match(found, args, typeArgs, true, table);
    if (expanded && applies(expanded)) fitting.push(expanded);
    else if (normal && applies(normal)) fitting.push(normal);
  }
  return fitting.length < 2
    ? fitting
    : bestOf(refine ? likeliest(fitting.map(refine)) : fitting, candidates, args, table);
}

function bestOf(
  matches: readonly Match[],
  candidates: readonly Found[],
  args: readonly Argument[],
  table: SymbolTable,
): readonly Match[] {
  // A method that surely applies hides those of base types, unless it only overrides one.
  const hider = matches.find((it) => worstFit(it) < Fit.maybe && !it.found.member.fact.modifiers.includes("override"));
  const depthOf = (it: Match): number => candidates.findIndex((other) => other.owner.def === it.found.owner.def);
  const hides =
    hider && !isInterface(hider.found.owner) && !hider.found.member.isStatic && hider.found.member.id !== undefined;
  const near = hides ? matches.filter((it) => depthOf(it) <= depthOf(hider)) : matches;
  const best = near.filter((a) => !near.some((b) => a !== b && compare(b, a, args, near, table) < 0));
  return best.length > 0 ? best : near;
}

function likeliest(matches: readonly Match[]): readonly Match[] {
  const likely = matches.filter((it) => worstFit(it) < Fit.unlikely);
  return likely.length > 0 ? likely : matches;
}

/** Those that take this many arguments, whatever their types. */
export function matchByShape(
  candidates: readonly Found[],
  args: readonly Argument[],
  typeArgs: readonly Type[],
  table: SymbolTable,
): Match[] {
  const matches: Match[] = [];
  for (const found of candidates) {
    const shaped = match(found, args, typeArgs, false, table) ?? match(found, args, typeArgs, true, table);
    if (shaped) matches.push(shaped);
  }
  return matches;
}

export function idsOfMatches(matches: readonly Match[]): readonly SymbolId[] {
  if (matches.length > 1) return idsOf(matches.map((it) => it.found));
  const id = matches[0]?.found.member.id;
  return id === undefined ? NONE : [id];
}

export function worstFit({ fits }: Match): Fit {
  let fit: Fit = Fit.same;
  for (const each of fits) if (each > fit) fit = each;
  return fit;
}

function applies(it: Match): boolean {
  return worstFit(it) !== Fit.no;
}

function match(
  found: Found,
  args: readonly Argument[],
  typeArgs: readonly Type[],
  isExpanded: boolean,
  table: SymbolTable,
): Match | undefined {
  const { member, owner } = found;
  const { parameters, required } = signatureOf(member);
  const last = parameters.length - 1;
  if (args.length < required || (typeArgs.length > 0 && typeArgs.length !== member.typeParameters.length))
    return undefined;
  if (isExpanded ? last < 0 || parameters[last]?.modifier !== "params" : args.length > parameters.length)
    return undefined;

  const positions: number[] = [];
  const declared: Type[] = [];
  for (const { name } of args) {
    // The outline's parameter names are not the library's.
    const position =
      name !== undefined && member.id !== undefined
        ? parameters.findIndex((it) => it.name === name)
        : Math.min(positions.length, last);
    const parameter = parameters[position];
    if (!parameter) return undefined;
    positions.push(position);
    declared.push(isExpanded && position === last ? elementOf(parameter.type, table) : parameter.type);
  }
  let usesDefaults = false;
  for (let index = isExpanded ? last - 1 : last; index >= 0; index--) {
    if (positions.includes(index)) continue;
    if (!parameters[index]?.isOptional) return undefined;
    usesDefaults = true;
  }

  const inferred = startInference(owner, member.typeParameters, typeArgs);
  const open = typeArgs.length > 0 ? NONE : member.typeParameters;
  if (open.length > 0 && !inferFromArguments(member, args, declared, inferred, table)) return undefined;
  const fits: Fit[] = [];
  for (const argument of args) {
    const index = fits.length;
    const fit = fitArgument(argument, substitute(declared[index] ?? UNKNOWN, inferred), table);
    const modifier = parameters[positions[index] ?? 0]?.modifier;
    const isMispassed = argument.byReference ? modifier === undefined : modifier === "out" || modifier === "ref";
    fits.push(isMispassed ? worst(fit, Fit.unlikely) : fit);
  }
  if (!meetsConstraints(member.typeParameters, inferred, table)) fits.push(Fit.no);
  return { found, declared, inferred, open, fits, isExpanded, usesDefaults };
}

/** False where the arguments could never tell one of the estate's type parameters. */
function inferFromArguments(
  { id, typeParameters: open }: Member,
  args: readonly Argument[],
  declared: readonly Type[],
  inferred: Inference,
  table: SymbolTable,
): boolean {
  if (id !== undefined) {
    // A lambda that writes no types tells only what it returns.
    const telling = declared.map((type, index) =>
      args[index]?.syntax?.kind === "function" && !args[index].takes ? (delegateOf(type)?.returns ?? type) : type,
    );
    if (!open.every((it) => telling.some((type) => mentions(type, it)))) return false;
  }
  args.forEach(({ bound, takes }, index) => {
    const type = declared[index] ?? UNKNOWN;
    if (bound) infer(type, bound.type, inferred, open, table);
    takes?.forEach((it, place) => infer(delegateOf(type)?.parameters[place] ?? UNKNOWN, it, inferred, open, table));
  });
  return true;
}

function mentions(type: Type, parameter: Type): boolean {
  return type.parameter === parameter.parameter || type.args.some((it) => mentions(it, parameter));
}

function meetsConstraints(parameters: readonly Type[], inferred: Substitution, table: SymbolTable): boolean {
  for (const open of parameters)
    for (const constraint of open.parameter?.constraints() ?? NONE)
      if (convert(substitute(open, inferred), substitute(constraint, inferred), table) === Fit.no) return false;
  return true;
}

/** `Task<T>` is more specific than `T`. */
function specificity(types: readonly Type[]): number {
  return types.reduce((sum, it) => sum + (it.parameter ? 0 : 1 + specificity(it.args)), 0);
}

/** Negative where `a` is the better overload. */
function compare(a: Match, b: Match, args: readonly Argument[], order: readonly Match[], table: SymbolTable): number {
  let wins = 0;
  let losses = 0;
  let isOpen = false;
  args.forEach(({ bound }, index) => {
    const first = substitute(a.declared[index] ?? UNKNOWN, a.inferred);
    const second = substitute(b.declared[index] ?? UNKNOWN, b.inferred);
    let verdict = (a.fits[index] ?? 0) - (b.fits[index] ?? 0);
    if (verdict === 0 && (!sameType(first, second) || first.nullable !== second.nullable)) {
      if ((bound && isUnknown(bound.type)) || (bound?.type === NULL && !first.def && !second.def)) isOpen = true;
      else
        verdict = Number(convert(second, first, table) < Fit.maybe) - Number(convert(first, second, table) < Fit.maybe);
    }
    if (verdict < 0) wins++;
    if (verdict > 0) losses++;
  });
  if (wins > 0 || losses > 0) return Math.sign(losses) - Math.sign(wins);
  if (isOpen) return 0;
  const generality = (it: Match): number => -specificity(it.declared);
  const isGeneric = (it: Match): number => Number(it.found.member.typeParameters.length > 0);
  return (
    isGeneric(a) - isGeneric(b) ||
    Number(a.isExpanded) - Number(b.isExpanded) ||
    Number(a.usesDefaults) - Number(b.usesDefaults) ||
    (a.found.owner.def === b.found.owner.def ? generality(a) - generality(b) : order.indexOf(a) - order.indexOf(b))
  );
}

import type { Argument } from "./context.ts";
import { convert, Fit, infer, worst } from "./convert.ts";
import { fitArgument } from "./fit-argument.ts";
import { delegateOf, elementOf, signatureOf } from "./hierarchy.ts";
import type { Found, SymbolTable, Type, TypeParameter } from "./model.ts";
import { isInterface, isUnknown, NULL, pairUp, sameType, substitute, substitutionOf, UNKNOWN } from "./types.ts";

export interface Match {
  readonly found: Found;
  /** For each argument, its parameter's type as declared. */
  readonly declared: readonly Type[];
  /** The receiver's type arguments and the method's own, unknown until inferred. */
  readonly inferred: Map<TypeParameter, Type>;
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
): Match[] {
  const fitting = candidates.flatMap((found) => {
    const normal = match(found, args, typeArgs, false, table);
    if (normal && applies(normal) && worstFit(normal) < Fit.unlikely) return normal;
    return [match(found, args, typeArgs, true, table), normal].find((it) => it && applies(it)) ?? [];
  });
  if (fitting.length < 2) return fitting;
  const matches = refine ? likeliest(fitting.map(refine)) : fitting;
  // A method that surely applies hides those of base types, unless it only overrides one.
  const hider = matches.find((it) => worstFit(it) < Fit.maybe && !it.found.member.fact.modifiers.includes("override"));
  const depthOf = (it: Match): number => candidates.findIndex((other) => other.owner.def === it.found.owner.def);
  const hides =
    hider && !isInterface(hider.found.owner) && !hider.found.member.isStatic && hider.found.member.id !== undefined;
  const near = hides ? matches.filter((it) => depthOf(it) <= depthOf(hider)) : matches;
  const best = near.filter((a) => !near.some((b) => a !== b && compare(b, a, args, near, table) < 0));
  return best.length > 0 ? best : [...near];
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
  return candidates.flatMap(
    (it) => match(it, args, typeArgs, false, table) ?? match(it, args, typeArgs, true, table) ?? [],
  );
}

export function worstFit({ fits }: Match): Fit {
  return fits.reduce(worst, Fit.same);
}

function applies(it: Match): boolean {
  return !it.fits.includes(Fit.no);
}

function match(
  found: Found,
  args: readonly Argument[],
  typeArgs: readonly Type[],
  isExpanded: boolean,
  table: SymbolTable,
): Match | undefined {
  const { member, owner } = found;
  const { parameters } = signatureOf(member);
  const last = parameters.length - 1;
  if (isExpanded && parameters[last]?.fact.modifier !== "params") return undefined;
  if (typeArgs.length > 0 && typeArgs.length !== member.typeParameters.length) return undefined;
  const positions = args.map(({ name }, index) => {
    // The outline's parameter names are not the library's.
    if (name !== undefined && member.id !== undefined) return parameters.findIndex((it) => it.fact.name === name);
    return isExpanded ? Math.min(index, last) : index;
  });
  if (positions.some((position) => !parameters[position])) return undefined;
  const omitted = parameters.filter((_, index) => !positions.includes(index) && !(isExpanded && index === last));
  if (omitted.some((it) => !it.fact.default)) return undefined;

  const declared = positions.map((position) => {
    const type = parameters[position]?.type ?? UNKNOWN;
    return isExpanded && position === last ? elementOf(type, table) : type;
  });
  const inferred = substitutionOf(owner);
  for (const [parameter, type] of pairUp(member.typeParameters, typeArgs)) inferred.set(parameter, type);
  const open = typeArgs.length > 0 ? [] : member.typeParameters;
  if (open.length > 0) {
    // A lambda that writes no types tells only what it returns.
    const telling = declared.map((type, index) => {
      const { syntax, takes } = args[index] ?? {};
      return syntax?.kind === "function" && !takes ? (delegateOf(type)?.returns ?? type) : type;
    });
    if (member.id !== undefined && !open.every((it) => telling.some((type) => mentions(type, it)))) return undefined;
    args.forEach(({ bound, takes }, index) => {
      const type = declared[index] ?? UNKNOWN;
      if (bound) infer(type, bound.type, inferred, open, table);
      takes?.forEach((it, place) => infer(delegateOf(type)?.parameters[place] ?? UNKNOWN, it, inferred, open, table));
    });
  }
  const fits = args.map((argument, index) => {
    const fit = fitArgument(argument, substitute(declared[index] ?? UNKNOWN, inferred), table);
    const { modifier } = parameters[positions[index] ?? -1]?.fact ?? {};
    const isMispassed = argument.byReference ? modifier === undefined : modifier === "out" || modifier === "ref";
    return isMispassed ? worst(fit, Fit.unlikely) : fit;
  });
  if (!meetsConstraints(member.typeParameters, inferred, table)) fits.push(Fit.no);
  return { found, declared, inferred, open, fits, isExpanded, usesDefaults: omitted.length > 0 };
}

function mentions(type: Type, parameter: Type): boolean {
  return type.parameter === parameter.parameter || type.args.some((it) => mentions(it, parameter));
}

function meetsConstraints(
  parameters: readonly Type[],
  inferred: Map<TypeParameter, Type>,
  table: SymbolTable,
): boolean {
  return parameters.every(({ parameter }) => {
    const type = (parameter && inferred.get(parameter)) ?? UNKNOWN;
    return parameter?.constraints().every((it) => convert(type, substitute(it, inferred), table) !== Fit.no);
  });
}

/** `Task<T>` is more specific than `T`. */
function specificity(types: readonly Type[]): number {
  return types.reduce((sum, it) => sum + (it.parameter ? 0 : 1 + specificity(it.args)), 0);
}

/** Negative where `a` is the better overload. */
function compare(a: Match, b: Match, args: readonly Argument[], order: readonly Match[], table: SymbolTable): number {
  let [wins, losses, isOpen] = [0, 0, false];
  args.forEach(({ bound }, index) => {
    const [first, second] = [a, b].map((it) => substitute(it.declared[index] ?? UNKNOWN, it.inferred));
    if (!first || !second) return;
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

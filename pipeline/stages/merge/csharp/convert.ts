import { ancestorLike, ancestorsOf, signatureOf } from "./hierarchy.ts";
import type { Found, Inference, SymbolTable, Type } from "./model.ts";
import { placeOf, substitute, substitutionOf } from "./substitute.ts";
import {
  ANONYMOUS,
  FOREIGN,
  isEstate,
  isInterface,
  isUnknown,
  isValueType,
  NULL,
  sameHead,
  TUPLE,
  underlying,
  UNKNOWN,
} from "./types.ts";

/** How well a value fits a parameter, best first. From `maybe` on, it depends on what a library declares. */
export const Fit = { same: 0, implicit: 1, userDefined: 2, maybe: 3, unlikely: 4, no: 5 } as const;
export type Fit = (typeof Fit)[keyof typeof Fit];

const WIDER: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    byte: "short ushort int uint long ulong float double decimal",
    sbyte: "short int long float double decimal",
    short: "int long float double decimal",
    ushort: "int uint long ulong float double decimal",
    char: "ushort int uint long ulong float double decimal",
    int: "long float double decimal",
    uint: "long ulong float double decimal",
    long: "float double decimal",
    ulong: "float double decimal",
    float: "double",
    DateTime: "DateTimeOffset",
    string: "ReadOnlySpan",
    Array: "Span ReadOnlySpan Memory ReadOnlyMemory",
    Span: "ReadOnlySpan",
  }).map(([from, wider]) => [from, wider.split(" ")]),
);

export function worst(a: Fit, b: Fit): Fit {
  return a > b ? a : b;
}

export function convert(from: Type, to: Type, table: SymbolTable): Fit {
  if (isUnknown(to)) return Fit.maybe;
  // What is unknown comes from a library, which seldom returns the estate's types.
  if (isUnknown(from)) return isEstate(to) ? Fit.unlikely : Fit.maybe;
  if (from === NULL) return isValueType(to) && !to.nullable ? Fit.no : Fit.implicit;
  if (from === to && to.args.length === 0) return Fit.same;
  if (to.name === "object") return from.name === "object" ? Fit.same : Fit.implicit;
  // The outline writes a query's expression trees as plain delegates.
  if (isTreeFor(from, to)) return worst(Fit.userDefined, convert(from.args[0] ?? UNKNOWN, to, table));
  const standard = convertStandard(from, to, table);
  return standard > Fit.maybe && findConversion(from, to, table) ? Fit.userDefined : standard;
}

function isTreeFor(from: Type, to: Type): boolean {
  return from.name === "Expression" && from.args.length === 1 && to.def?.kind === "delegate";
}

function convertStandard(from: Type, to: Type, table: SymbolTable): Fit {
  if (from.nullable && !to.nullable && isValueType(to)) return Fit.no;
  if (sameHead(from, to))
    return worst(from.nullable === to.nullable ? Fit.same : Fit.implicit, convertArguments(from, to, table));
  let best: Fit | undefined;
  for (const ancestor of ancestorsOf(from, table)) {
    if (!sameHead(ancestor, to)) continue;
    const fit = worst(Fit.implicit, convertArguments(ancestor, to, table));
    if (best === undefined || fit < best) best = fit;
  }
  return best ?? convertUnrelated(from, to, table);
}

/** Where `to` is not among the ancestors that we know of. */
function convertUnrelated(from: Type, to: Type, table: SymbolTable): Fit {
  if (isEstate(to) || to.parameter || to.name === TUPLE) return Fit.no;
  if (from.def && !isEstate(from) && WIDER.get(from.name)?.includes(to.name)) return Fit.implicit;
  if (to.name === "Enum") return from.def && from.def.kind !== "enum" ? Fit.no : Fit.implicit;
  if (to.name === "Delegate" && from.def?.kind === "delegate") return Fit.implicit;
  if (isClosed(to) || from.name === ANONYMOUS || from.name === "object") return Fit.no;
  const isOpen = (it: Type): boolean => !isEstate(it) && !it.parameter && !isClosed(it) && !isComplete(it);
  const open = ancestorsOf(from, table).filter((it) => isOpen(it) && (isInterface(to) || !isInterface(it)));
  // The outline says how its own types are related.
  if (open.length > 0) return to.def && to.args.length === 0 && open.every((it) => it.def) ? Fit.unlikely : Fit.maybe;
  // A library type that we have no outline of may convert from anything.
  return to.def ? Fit.no : Fit.unlikely;
}

/** Nothing else converts to it by inheritance. */
function isClosed({ def }: Type): boolean {
  return (
    def !== undefined &&
    (def.kind === "struct" || def.kind === "delegate" || def.parts[0]?.fact.modifiers.includes("sealed") === true)
  );
}

/** The outline lists every base of the generic collections. */
function isComplete(type: Type): boolean {
  return type.def !== undefined && (type.args.length > 0 || type.name === "IEnumerable");
}

function convertArguments(from: Type, to: Type, table: SymbolTable): Fit {
  if (from.args.length === 0) return Fit.same;
  const isVariant = to.def?.kind !== "class" || to.name === "Array";
  return from.args.reduce<Fit>((fit, arg, index) => {
    const wanted = to.args[index] ?? UNKNOWN;
    if (isUnknown(arg) || isUnknown(wanted)) return worst(fit, Fit.maybe);
    const own = convert(arg, wanted, table);
    if (own === Fit.same) return fit;
    if (to.name === TUPLE) return worst(fit, own);
    if (own === Fit.userDefined && !isTreeFor(arg, wanted)) return Fit.no;
    if (sameHead(arg, wanted) && own === Fit.maybe) return worst(fit, own);
    if (!isVariant || isValueType(arg)) return Fit.no;
    if (own !== Fit.no && own !== Fit.unlikely) return worst(fit, own);
    return to.name !== "Array" &&
      !/Enumerable|List|Collection|Queryable/.test(to.name) &&
      convert(wanted, arg, table) === Fit.implicit
      ? worst(fit, Fit.implicit)
      : Fit.no;
  }, Fit.same);
}

/** The estate's operator that turns one type into another; one for exactly those types is preferred. */
export function findConversion(from: Type, to: Type, table: SymbolTable, isCast = false): Found | undefined {
  if (isUnknown(from) || isUnknown(to) || from === NULL) return undefined;
  const ancestors = ancestorsOf(from, table);
  if (!declaresConversions(to) && !ancestors.some(declaresConversions)) return undefined;
  let best: { readonly found: Found; readonly fit: number } | undefined;
  for (const owner of [...ancestors, to]) {
    for (const member of owner.def?.conversions ?? []) {
      if (!isCast && !member.fact.name.startsWith("implicit")) continue;
      const { type, parameters } = signatureOf(member);
      const substitution = substitutionOf(owner);
      const source = substitute(parameters[0]?.type ?? UNKNOWN, substitution);
      const fits = [
        convertPlainly(underlying(from), source, table),
        convertPlainly(substitute(type, substitution), underlying(to), table),
      ];
      const fit = fits.reduce<number>((sum, it) => sum + it, 0);
      if (fits.every((it) => it <= Fit.maybe) && fit < (best?.fit ?? Infinity))
        best = { found: { member, owner }, fit };
    }
  }
  return best?.found;
}

function declaresConversions({ def }: Type): boolean {
  return def !== undefined && def.conversions.length > 0;
}

/** One conversion operator never leads into another. */
function convertPlainly(from: Type, to: Type, table: SymbolTable): Fit {
  if (isUnknown(from) || isUnknown(to)) return Fit.maybe;
  const fit = to.name === "object" ? Fit.implicit : convertStandard(from, to, table);
  return fit === Fit.maybe && !ancestorLike(from, to, table) ? Fit.no : fit;
}

/** Fixes the entries of `inferred` that are still unknown, so that `actual` fits `declared`. */
export function infer(
  declared: Type,
  actual: Type,
  inferred: Inference,
  open: readonly Type[],
  table: SymbolTable,
): void {
  if (!declared.hasParameters || actual === UNKNOWN || actual === NULL) return;
  if (declared.parameter) {
    if (placeOf(declared.parameter, open) < 0) return;
    const place = placeOf(declared.parameter, inferred.parameters);
    const earlier = inferred.args[place] ?? UNKNOWN;
    const value = declared.nullable ? underlying(actual) : actual;
    if (isUnknown(earlier) || convert(earlier, value, table) === Fit.implicit) inferred.args[place] = value;
    return;
  }
  const isSpan = actual.name === "Array" && declared.name.endsWith("Span");
  const like = isSpan ? actual : isTreeFor(actual, declared) ? actual.args[0] : ancestorLike(actual, declared, table);
  const missing = actual === FOREIGN ? FOREIGN : UNKNOWN;
  declared.args.forEach((arg, index) => infer(arg, like?.args[index] ?? missing, inferred, open, table));
}

import type { TypeRef } from "../../../../schemas/expression.ts";
import type { Substitution, SymbolTable, Type, TypeDef, TypeParameter } from "./model.ts";

export const UNKNOWN: Type = { name: "?", args: [] };
/** Unknown too, but sure to be a library's: nothing of the estate went into it. */
export const FOREIGN: Type = { name: "?", args: [] };
export const NULL: Type = { name: "null", args: [] };
export const ANONYMOUS = "<anonymous>";
export const TUPLE = "ValueTuple";

export function typeKey(name: string, arity: number): string {
  return arity === 0 ? name : `${name}\`${arity}`;
}

export function selfOf(def: TypeDef): Type {
  // The outline spells a keyword's type `@string`, which is read as `string`.
  return (def.self ??= { name: def.name, args: def.typeParameters, def });
}

/** A library's type, with its outline where we have one. */
export function libraryType(table: SymbolTable, name: string, args: readonly Type[] = []): Type {
  const def = table.library.types.get(typeKey(name, args.length))?.[0];
  return def && args.length === 0 ? selfOf(def) : { name, args, def };
}

export function isUnknown(type: Type): boolean {
  return type === UNKNOWN || type === FOREIGN;
}

/** Whether a library that is given this type could hand back one of the estate's. */
export function mayCarryEstate(type: Type): boolean {
  return type === UNKNOWN || isEstate(type) || type.parameter !== undefined || type.args.some(mayCarryEstate);
}

export function firstKnown(types: readonly Type[]): Type {
  return types.find((it) => !isUnknown(it) && it !== NULL) ?? types.find(isUnknown) ?? UNKNOWN;
}

export function isEstate(type: Type): boolean {
  return type.def?.id !== undefined;
}

export function isInterface(type: Type): boolean {
  return type.def ? type.def.kind === "interface" : /^I[A-Z]/.test(type.name);
}

export function isValueType(type: Type): boolean {
  return type.def?.kind === "struct" || type.def?.kind === "enum" || type.name === TUPLE;
}

export function underlying(type: Type): Type {
  return type.nullable ? { ...type, nullable: undefined } : type;
}

export function substitutionOf(type: Type): Map<TypeParameter, Type> {
  return pairUp(type.def?.typeParameters ?? [], type.args);
}

export function pairUp(parameters: readonly Type[], args: readonly Type[]): Map<TypeParameter, Type> {
  const substitution = new Map<TypeParameter, Type>();
  parameters.forEach(({ parameter }, index) => parameter && substitution.set(parameter, args[index] ?? UNKNOWN));
  return substitution;
}

export function substitute(type: Type, substitution: Substitution): Type {
  if (substitution.size === 0) return type;
  if (type.parameter) {
    const value = substitution.get(type.parameter) ?? type;
    return type.nullable && isValueType(value) ? { ...value, nullable: true } : value;
  }
  if (type.args.length === 0) return type;
  return { ...type, args: type.args.map((it) => substitute(it, substitution)), ref: undefined };
}

/** The same declaration, whatever the type arguments. */
export function sameHead(a: Type, b: Type): boolean {
  return a.def === b.def && a.parameter === b.parameter && a.name === b.name && a.args.length === b.args.length;
}

export function sameType(a: Type, b: Type): boolean {
  return a === b || (sameHead(a, b) && a.args.every((it, index) => sameType(it, b.args[index] ?? UNKNOWN)));
}

export function toRef(type: Type): TypeRef | undefined {
  return isUnknown(type) || type === NULL || type.name === ANONYMOUS ? undefined : toArgumentRef(type);
}

/** Where a type cannot be left out, an unknown one is named `?`. */
export function toArgumentRef(type: Type): TypeRef {
  if (type.ref) return type.ref;
  if (type.name === ANONYMOUS) return { name: "object" };
  const own = type.def ? type.args.slice(type.args.length - type.def.arity) : type.args;
  return (type.ref = {
    name: type.name,
    ...(type.def?.id !== undefined && { symbol: type.def.id }),
    ...(own.length > 0 && { args: own.map(toArgumentRef) }),
    ...(type.parameter && { parameter: true }),
  });
}

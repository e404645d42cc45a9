import type { TypeRef } from "../../../../schemas/expression.ts";
import type { Instances, SymbolTable, Type, TypeDef, TypeParameter } from "./model.ts";

export const NONE: readonly never[] = [];
export const UNKNOWN: Type = Object.assign(bareType("?"), { mayCarryEstate: true });
/** Unknown too, but sure to be a library's: nothing of the estate went into it. */
export const FOREIGN: Type = bareType("?");
export const NULL: Type = bareType("null");
export const ANONYMOUS = "<anonymous>";
export const TUPLE = "ValueTuple";

// `A<T> : B<Pair<T, T>>` doubles a type with each base, and it is later written out in full.
const MAX_SIZE = 500;

export function typeKey(name: string, arity: number): string {
  return arity === 0 ? name : `${name}\`${arity}`;
}

function newType(
  name: string,
  args: readonly Type[],
  def?: TypeDef,
  instances?: Instances,
  parameter?: TypeParameter,
  names?: readonly string[],
  nullable = false,
): Type {
  let hasParameters = parameter !== undefined;
  let mayCarryEstate = hasParameters || def?.id !== undefined;
  for (const arg of args) {
    hasParameters ||= arg.hasParameters;
    mayCarryEstate ||= arg.mayCarryEstate;
  }
  return {
    name,
    args,
    def,
    parameter,
    names,
    nullable,
    instances,
    size: sizeOf(args) + 1,
    hasParameters,
    mayCarryEstate,
    twin: undefined,
    ref: undefined,
    ancestors: undefined,
    members: undefined,
    delegate: undefined,
    hasLibraryBase: undefined,
  };
}

function sizeOf(args: readonly Type[]): number {
  let size = 0;
  for (const arg of args) size += arg.size;
  return size;
}

function bounded(args: readonly Type[]): readonly Type[] {
  return sizeOf(args) > MAX_SIZE ? args.map(() => UNKNOWN) : args;
}

/** Only its name is known. */
export function bareType(name: string): Type {
  return newType(name, NONE);
}

export function parameterType(parameter: TypeParameter): Type {
  return newType(parameter.name, NONE, undefined, undefined, parameter);
}

/** A tuple or an anonymous type. */
export function recordType(name: string, args: readonly Type[], names: readonly string[] | undefined): Type {
  return newType(name, bounded(args), undefined, undefined, undefined, names);
}

function newInstances(): Instances {
  return { type: undefined, next: undefined };
}

function instantiate(name: string, args: readonly Type[], def: TypeDef | undefined, instances: Instances): Type {
  let node = instances;
  for (const arg of args) {
    let next = node.next?.get(arg);
    if (!next) (node.next ??= new Map()).set(arg, (next = newInstances()));
    node = next;
  }
  return (node.type ??= newType(name, args, def, instances));
}

export function withArgs(type: Type, args: readonly Type[]): Type {
  const { name, def, instances } = type;
  const other = instances ? instantiate(name, bounded(args), def, instances) : recordType(name, args, type.names);
  return type.nullable ? asNullable(other) : other;
}

export function asNullable(type: Type): Type {
  if (type.nullable) return type;
  type.twin ??= newType(type.name, type.args, type.def, type.instances, type.parameter, type.names, true);
  type.twin.twin = type;
  return type.twin;
}

export function selfOf(def: TypeDef): Type {
  // The outline spells a keyword's type `@string`, which is read as `string`.
  return (def.self ??= instantiate(def.name, def.typeParameters, def, newInstances()));
}

/** A library's type, with its outline where we have one. */
export function libraryType(table: SymbolTable, name: string, args: readonly Type[] = NONE): Type {
  const met = table.libraryTypes.get(name)?.[args.length] ?? meetLibraryType(table, name, args);
  return args.length === 0 ? met : withArgs(met, args);
}

function meetLibraryType(table: SymbolTable, name: string, args: readonly Type[]): Type {
  const def = table.library.types.get(typeKey(name, args.length))?.[0];
  const byArity = table.libraryTypes.get(name) ?? [];
  table.libraryTypes.set(name, byArity);
  return (byArity[args.length] = def ? selfOf(def) : instantiate(name, args, undefined, newInstances()));
}

export function isUnknown(type: Type): boolean {
  return type === UNKNOWN || type === FOREIGN;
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
  return (type.nullable && type.twin) || type;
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
    symbol: type.def?.id,
    args: own.length > 0 ? own.map(toArgumentRef) : undefined,
    parameter: type.parameter && true,
  });
}

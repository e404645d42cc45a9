import { keep } from "./keep.ts";
import type { Delegate, Found, Member, Signature, SignatureParameter, SymbolTable, Type, TypeDef } from "./model.ts";
import { basesOf, PENDING, resolveType } from "./resolve-type.ts";
import { substitute, substitutionOf, substituteAll } from "./substitute.ts";
import {
  bareType,
  FOREIGN,
  isEstate,
  isInterface,
  libraryType,
  NONE,
  sameHead,
  sameType,
  selfOf,
  UNKNOWN,
} from "./types.ts";

const VOID: Type = bareType("void");
/** Levels of bases that are followed at once. Each takes stack. */
const MAX_LEVELS = 200;
const COLLECTION = /(List|Collection|Set|Enumerable|Queryable|Array|Queue|Stack|Bag|Field)$/;

/** The type itself, its base classes, then its interfaces; each before those that it extends. */
export function ancestorsOf(type: Type, table: SymbolTable): readonly Type[] {
  return (type.ancestors ??= listAncestors(type, table, 0));
}

function listAncestors(type: Type, table: SymbolTable, depth: number): readonly Type[] {
  if (type.parameter) {
    const constraints = depth > 8 ? [] : type.parameter.constraints();
    return [type, ...constraints.flatMap((it) => listAncestors(it, table, depth + 1))];
  }
  if (!type.def) {
    // A library's `PagedList<T>` is taken to hold its type argument.
    const isCollection = type.args.length === 1 && COLLECTION.test(type.name);
    return isCollection ? [type, libraryType(table, "IEnumerable", type.args)] : [type];
  }
  const declared = declaredAncestors(type.def, table, depth);
  if (type.args.length === 0) return declared;
  const ancestors = substituteAll(declared, substitutionOf(type));
  ancestors[0] = type;
  return ancestors;
}

function declaredAncestors(def: TypeDef, table: SymbolTable, depth = 0): readonly Type[] {
  if (def.ancestors === PENDING || (!def.ancestors && depth >= MAX_LEVELS)) {
    table.hasCycle = true;
    return [selfOf(def)];
  }
  if (def.ancestors) return def.ancestors;
  // Set first, so that a cycle of bases ends.
  def.ancestors = PENDING;
  const bases = basesOf(def);
  const all: Type[] = [];
  for (const base of bases) if (!base.parameter) all.push(...listAncestors(base, table, depth + 1));
  const mayRepeat = bases.length > 1 || bases.some((it) => it.args.length > 0);
  const distinct = all.filter(
    (it, index) => it.def !== def && (!mayRepeat || all.findLastIndex((other) => sameType(it, other)) === index),
  );
  return (def.ancestors = [selfOf(def), ...distinct]);
}

export function ancestorLike(type: Type, wanted: Type, table: SymbolTable): Type | undefined {
  if (sameHead(type, wanted)) return type;
  for (const ancestor of ancestorsOf(type, table)) if (sameHead(ancestor, wanted)) return ancestor;
  return undefined;
}

export function baseClassOf(def: TypeDef): Type | undefined {
  const base = basesOf(def)[0];
  return base && !isInterface(base) ? base : undefined;
}

/** Whether the type may have members that no declaration of the estate shows. */
export function hasLibraryBase(type: Type, table: SymbolTable): boolean {
  return (type.hasLibraryBase ??= ancestorsOf(type, table).some(
    (it) => !isEstate(it) && !it.parameter && (isInterface(type) || type.parameter !== undefined || !isInterface(it)),
  ));
}

export function signatureOf(member: Member): Signature {
  return (member.signature ??= resolveSignature(member));
}

function resolveSignature({ fact, scope, owner }: Member): Signature {
  const type = fact.kind === "enum_member" ? selfOf(owner) : resolveType(fact.type, scope);
  const parameters: SignatureParameter[] = [];
  let required = 0;
  for (const parameter of fact.parameters ?? NONE) {
    const { name, modifier } = parameter;
    const isOptional = parameter.default !== undefined;
    parameters.push({ name, modifier, isOptional, type: resolveType(parameter.type, scope) });
    if (!isOptional && modifier !== "params") required++;
  }
  return { type, parameters, required };
}

export function typeOfMember({ member, owner }: Found): Type {
  const { type } = signatureOf(member);
  return owner.args.length === 0 ? type : substitute(type, substitutionOf(owner));
}

/** Nearest first. `from` is the type whose code asks, which decides what is accessible. */
export function findMembers(type: Type, name: string, table: SymbolTable, from: TypeDef | undefined): readonly Found[] {
  if (!type.def && !type.parameter && type.args.length === 0) return NONE;
  let found = type.members?.get(name);
  if (!found) {
    if (!table.memberNames.has(name) && !table.libraryNames.has(name) && name !== "Invoke") return NONE;
    found = listMembers(type, name, table);
    (type.members ??= new Map()).set(name, found);
  }
  if (found.length < 2) return found[0] && isAccessible(found[0].member, from, table) ? found : NONE;
  return amongSeveral(found, table, from);
}

function amongSeveral(all: readonly Found[], table: SymbolTable, from: TypeDef | undefined): readonly Found[] {
  const found = keep(all, (it) => isAccessible(it.member, from, table));
  const last = found.at(-1);
  // A record's parameter declares no property where it inherits one.
  return keep(found, (it) => it === last || it.member.isMethod || !isPositional(it.member));
}

function listMembers(type: Type, name: string, table: SymbolTable): readonly Found[] {
  const found: Found[] = [];
  const seesInterfaces = !type.def || type.def.kind === "interface";
  for (const owner of ancestorsOf(type, table)) {
    const members = owner.def?.members.get(name);
    if (!members || (!seesInterfaces && isEstate(owner) && isInterface(owner))) continue;
    for (const member of members) if (!member.fact.implements) found.push({ member, owner });
  }
  return found.length > 0 ? found : NONE;
}

export function isPositional(member: Member): boolean {
  return member.fact.modifiers.includes("positional");
}

export function isAccessible(member: Member, from: TypeDef | undefined, table: SymbolTable): boolean {
  if (member.isOpen) return true;
  for (let def = from; def; def = def.outer) {
    if (def === member.owner) return true;
    if (member.fact.visibility === "protected" && declaredAncestors(def, table).some((it) => it.def === member.owner))
      return true;
  }
  return false;
}

export function elementOf(type: Type, table: SymbolTable): Type {
  const sequence = ancestorsOf(type, table).find(
    (it) => it.args.length === 1 && (it.name === "IEnumerable" || it.name === "IAsyncEnumerable"),
  );
  if (sequence) return sequence.args[0] ?? UNKNOWN;
  const enumerator = findMembers(type, "GetEnumerator", table, undefined)[0];
  const current = enumerator && findMembers(typeOfMember(enumerator), "Current", table, undefined)[0];
  return current ? typeOfMember(current) : fromLibrary(type, table);
}

/** What a member that we have no outline of gives. */
export function fromLibrary(on: Type, table: SymbolTable): Type {
  if (on === UNKNOWN || (on.parameter && on.parameter.constraints().length === 0)) return UNKNOWN;
  const bases = ancestorsOf(on, table).filter((it) => !isEstate(it) && !it.parameter);
  return bases.length === 0 || bases.some((it) => it.mayCarryEstate) ? UNKNOWN : FOREIGN;
}

export function isTask(type: Type): boolean {
  return !isEstate(type) && (type.name === "Task" || type.name === "ValueTask");
}

export function awaited(type: Type): Type {
  if (type === FOREIGN) return type;
  const getAwaiter = type.def?.id === undefined ? undefined : type.def.members.get("GetAwaiter")?.[0];
  if (getAwaiter) {
    const awaiter = typeOfMember({ member: getAwaiter, owner: type });
    const member = awaiter.def?.members.get("GetResult")?.[0];
    return member ? typeOfMember({ member, owner: awaiter }) : UNKNOWN;
  }
  return isTask(type) ? (type.args[0] ?? VOID) : UNKNOWN;
}

/** What a lambda must look like to become a value of this type. */
export function delegateOf(type: Type): Delegate | undefined {
  if (type.delegate) return type.delegate;
  if (type.name === "Expression" && type.args[0] && !isEstate(type)) return delegateOf(type.args[0]);
  const invoke = type.def?.kind === "delegate" ? type.def.members.get("Invoke")?.[0] : undefined;
  if (!invoke) return undefined;
  const { parameters, type: returns } = signatureOf(invoke);
  const substitution = substitutionOf(type);
  return (type.delegate = {
    parameters: parameters.map((it) => substitute(it.type, substitution)),
    returns: substitute(returns, substitution),
  });
}

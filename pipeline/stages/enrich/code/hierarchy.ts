import type { SymbolId, TypeRef } from "../../../../schemas/expression.ts";
import { type CodeSymbol, isClass, type SymbolTable } from "./code-symbol.ts";
import { append, memoize } from "../../../graph/multimap.ts";

export interface Hierarchy {
  /** The class and its base classes in the estate, nearest first. */
  lineage(type: CodeSymbol): readonly CodeSymbol[];
  /** Itself and every base and interface, external ones included, written in its own type parameters. */
  supertypes(type: CodeSymbol): readonly TypeRef[];
  /** Itself and everything below it. */
  subtypes(type: CodeSymbol): readonly CodeSymbol[];
  /** The member that runs when `member` is called on an instance of exactly `type`. */
  implementation(type: CodeSymbol, member: CodeSymbol): CodeSymbol;
  /** Own and inherited members, without those that are overridden. */
  membersOf(type: CodeSymbol): readonly CodeSymbol[];
}

export function buildHierarchy(symbols: SymbolTable): Hierarchy {
  const below = new Map<SymbolId, CodeSymbol[]>();
  for (const symbol of symbols.all) {
    if (!symbol.bases) continue;
    for (const base of symbol.bases) if (base.symbol) append(below, base.symbol, symbol);
  }

  const baseOf = memoize((type: CodeSymbol) => baseClass(type, symbols));
  const lineage = memoize((type: CodeSymbol): CodeSymbol[] => {
    const chain = new Set([type]);
    for (const current of chain) {
      const base = baseOf(current);
      if (base) chain.add(base);
    }
    return [...chain];
  });

  const subtypes = memoize((type: CodeSymbol): CodeSymbol[] => {
    const found = new Set([type]);
    for (const current of found) for (const subtype of below.get(current.id) ?? []) found.add(subtype);
    return [...found];
  });

  const supertypes = memoize((type: CodeSymbol) => supertypesOf(type, symbols));

  const answers = memoize((type: CodeSymbol): Map<SymbolId, SymbolId> => {
    // An interface may implement its base's member, for the classes that do not.
    const interfaces = supertypes(type)
      .flatMap(({ symbol }) => symbols.get(symbol) ?? [])
      .filter(({ kind }) => kind === "interface");
    const pairs = [...lineage(type), ...(type.file.isDotnet ? interfaces : [])].flatMap(
      (ancestor) => ancestor.overrides ?? [],
    );
    return new Map(pairs.toReversed().map(({ contract, member }) => [contract, member]));
  });

  function implementation(type: CodeSymbol, member: CodeSymbol): CodeSymbol {
    if (!answers(type).has(member.id)) return member;
    const chain = new Set([member.id]);
    let last = member.id;
    for (const id of chain) {
      last = id;
      const next = answers(type).get(id);
      if (next) chain.add(next);
    }
    return symbols.get(last) ?? member;
  }

  return {
    lineage,
    subtypes,
    implementation,
    supertypes,
    membersOf: memoize((type) =>
      lineage(type).flatMap((ancestor) => ancestor.members.filter((it) => implementation(type, it) === it)),
    ),
  };
}

function baseClass(type: CodeSymbol, symbols: SymbolTable): CodeSymbol | undefined {
  const classes = (type.bases ?? []).flatMap((base) => symbols.get(base.symbol) ?? []).filter(isClass);
  if (type.file.isDotnet || classes.length === 0) return classes[0];
  // A script may also implement a class, and inherits nothing that way.
  const { uses } = type.file.bound;
  return classes.find(
    (it) => !uses.some((use) => use.relation === "implements" && use.from === type.id && use.target === it.id),
  );
}

// Bounds generic bases that expand for ever, which only code that does not compile has.
const MAX_SUPERTYPES = 200;
// `A<T> : B<Pair<T, T>>` doubles with each base. Past this many characters a base goes without its arguments.
const MAX_TYPE_LENGTH = 10_000;

function supertypesOf(type: CodeSymbol, symbols: SymbolTable): TypeRef[] {
  const own = ownType(type);
  const found = new Map([[typeKey(own), own]]);
  for (const current of found.values()) {
    const declared = symbols.get(current.symbol);
    if (!declared || found.size > MAX_SUPERTYPES) continue;
    for (const base of declared.bases ?? []) {
      const applied = substitute(base, (name) => current.args?.[declared.typeParameters?.indexOf(name) ?? -1]);
      const kept = typeKey(applied).length > MAX_TYPE_LENGTH ? { ...applied, args: undefined } : applied;
      if (base.symbol !== type.id) found.set(typeKey(kept), kept);
    }
  }
  return [...found.values()];
}

export function ownType(type: CodeSymbol): TypeRef {
  return { name: type.name, symbol: type.id, args: type.typeParameters?.map((name) => ({ name, parameter: true })) };
}

export function substitute(type: TypeRef, argumentFor: (parameter: string) => TypeRef | undefined): TypeRef {
  if (type.parameter) return argumentFor(type.name) ?? type;
  return hasParameter(type) && type.args
    ? { ...type, args: type.args.map((arg) => substitute(arg, argumentFor)) }
    : type;
}

export function hasParameter(type: TypeRef | undefined): boolean {
  return type !== undefined && (type.parameter === true || (type.args?.some(hasParameter) ?? false));
}

export function typeKey(type: TypeRef): string {
  return (type.symbol ?? type.name) + (type.args?.length ? `<${type.args.map(typeKey).join(",")}>` : "");
}

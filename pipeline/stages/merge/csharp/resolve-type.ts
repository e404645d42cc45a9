import type { NamedTypeSyntax, TypeParameterFact, TypeSyntax } from "../../../../schemas/csharp-facts.ts";
import type { Entity, Imports, Namespace, Scope, Type, TypeDef, View } from "./model.ts";
import { declarationScope, namespaceScope } from "./scope.ts";
import { substitute, substitutionOf } from "./substitute.ts";
import {
  asNullable,
  isInterface,
  isValueType,
  libraryType,
  NONE,
  parameterType,
  recordType,
  selfOf,
  TUPLE,
  typeKey,
  UNKNOWN,
  withArgs,
} from "./types.ts";

/** Told of each name in a type as it is resolved. */
type ReportType = (name: Pick<NamedTypeSyntax, "name" | "at">, type: Type) => void;

const KEYWORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    String: "string",
    Object: "object",
    Boolean: "bool",
    Byte: "byte",
    Char: "char",
    Int16: "short",
    Int32: "int",
    Int64: "long",
    UInt32: "uint",
    UInt64: "ulong",
    Single: "float",
    Double: "double",
    Decimal: "decimal",
  }),
);
const MAX_DEPTH = 32;

export function resolveType(syntax: TypeSyntax | undefined, scope: Scope, report?: ReportType): Type {
  const { table } = scope.view;
  switch (syntax?.kind) {
    case undefined:
      return UNKNOWN;
    case "keyword":
      return syntax.name === "dynamic" || syntax.name === "?" ? UNKNOWN : libraryType(table, syntax.name);
    case "array":
      return libraryType(table, "Array", [resolveType(syntax.of, scope, report)]);
    case "nullable": {
      const type = resolveType(syntax.of, scope, report);
      return isValueType(type) || type.parameter ? asNullable(type) : type;
    }
    case "tuple":
      return recordType(TUPLE, resolveTypes(syntax.items, scope, report), syntax.names);
    case "named": {
      const args = resolveTypes(syntax.args, scope, report);
      const entity = resolveNamed(syntax, args, scope, report);
      const type = entity?.kind === "type" ? entity.type : externalType(scope.view, syntax.name, args);
      report?.(syntax, type);
      return type;
    }
  }
}

function resolveTypes(list: readonly TypeSyntax[] | undefined, scope: Scope, report?: ReportType): readonly Type[] {
  if (!list) return NONE;
  const types: Type[] = [];
  for (const syntax of list) types.push(resolveType(syntax, scope, report));
  return types;
}

export function externalType(view: View, name: string, args: readonly Type[]): Type {
  if (name === "Nullable" && args[0] && args[0] !== UNKNOWN) return asNullable(args[0]);
  return libraryType(view.table, KEYWORDS.get(name) ?? name, args);
}

function resolveNamed(
  syntax: NamedTypeSyntax,
  args: readonly Type[],
  scope: Scope,
  report?: ReportType,
): Entity | undefined {
  if (!syntax.on) return lookUp(syntax.name, args, scope);
  const onArgs = resolveTypes(syntax.on.args, scope, report);
  const qualifier = resolveNamed(syntax.on, onArgs, scope, report);
  if (qualifier?.kind === "type") report?.(syntax.on, qualifier.type);
  return qualifier && lookInside(qualifier, syntax.name, args, scope.view);
}

/** A type or namespace by its simple name, from the innermost scope outwards. Library types are not found. */
export function lookUp(name: string, args: readonly Type[], from: Scope): Entity | undefined {
  const key = typeKey(name, args.length);
  let scope: Scope | undefined = from;
  const mayBeNested = from.view.table.nestedKeys.has(key);
  for (; scope && !scope.namespace; scope = scope.parent) {
    for (const type of scope.typeParameters) if (type.name === key) return { kind: "type", type };
    const type = mayBeNested && scope.type && nestedType(selfOf(scope.type), key, args);
    if (type) return { kind: "type", type };
  }
  if (!scope) return undefined;
  const lookups = (scope.lookups ??= new Map<string, Entity | null>());
  let entity = lookups.get(key);
  if (entity === undefined) lookups.set(key, (entity = lookInNamespaces(key, scope) ?? null));
  if (entity?.kind !== "type" || args.length === 0) return entity ?? undefined;
  const { type } = entity;
  const outerCount = type.args.length - args.length;
  return { kind: "type", type: withArgs(type, outerCount > 0 ? type.args.slice(0, outerCount).concat(args) : args) };
}

function lookInNamespaces(key: string, from: Scope): Entity | undefined {
  const { view } = from;
  if (key === "global") return { kind: "namespace", namespace: view.table.root };
  const mayBeDeclared = view.keys.has(key);
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const declared = mayBeDeclared && scope.namespace && namespaceMember(scope.namespace, key, view);
    if (declared) return declared;
    const { aliases, namespaces, statics } = importsOf(scope);
    const alias = aliases.get(key);
    if (alias) return alias;
    let imported: readonly TypeDef[] | undefined;
    for (const namespace of mayBeDeclared ? namespaces : NONE) {
      const defs = namespace.types.get(key);
      if (defs) imported = imported ? imported.concat(defs) : defs;
    }
    const def = nearest(imported, view);
    if (def) return { kind: "type", type: selfOf(def) };
    for (const outer of statics) {
      const nested = outer.def?.nested.get(key);
      if (nested) return { kind: "type", type: substitute(selfOf(nested), substitutionOf(outer)) };
    }
  }
  return undefined;
}

export function lookInside(qualifier: Entity, name: string, args: readonly Type[], view: View): Entity | undefined {
  const key = typeKey(name, args.length);
  if (qualifier.kind === "type") {
    const type = nestedType(qualifier.type, key, args);
    return type && { kind: "type", type };
  }
  const entity = qualifier.namespace && namespaceMember(qualifier.namespace, key, view);
  if (entity?.kind !== "type" || args.length === 0) return entity;
  return { kind: "type", type: withArgs(entity.type, args) };
}

function namespaceMember(namespace: Namespace, key: string, view: View): Entity | undefined {
  const def = nearest(namespace.types.get(key), view);
  if (def) return { kind: "type", type: selfOf(def) };
  const inner = namespace.children.get(key);
  if (!inner) return undefined;
  for (const project of inner.projects) if (view.visible.has(project)) return { kind: "namespace", namespace: inner };
  return undefined;
}

export function isVisible(def: TypeDef, view: View): boolean {
  return def.projects.some((project) => view.visible.has(project));
}

/** The project's own type hides a referenced project's, and a public one is meant before an internal one. */
function nearest(defs: readonly TypeDef[] | undefined, view: View): TypeDef | undefined {
  if (!defs) return undefined;
  const seen = defs.filter((def) => isVisible(def, view));
  if (seen.length < 2) return seen[0];
  return (
    seen.find((def) => def.projects.includes(view.project)) ??
    seen.find((def) => def.parts.some((part) => part.fact.visibility === "public")) ??
    seen[0]
  );
}

function nestedType(outer: Type, key: string, args: readonly Type[], depth = 0): Type | undefined {
  if (outer.def?.id === undefined || depth > MAX_DEPTH) return undefined;
  const def = outer.def.nested.get(key);
  if (def) return def.typeParameters.length === 0 ? selfOf(def) : withArgs(selfOf(def), outer.args.concat(args));
  const base = basesOf(outer.def)[0];
  return base?.def?.id === undefined
    ? undefined
    : nestedType(substitute(base, substitutionOf(outer)), key, args, depth + 1);
}

/** Stands for a list that is being found. */
export const PENDING: readonly Type[] = [];

/** The base class, if any, comes first. */
export function basesOf(def: TypeDef): readonly Type[] {
  if (def.bases === PENDING && def.parts[0]) def.parts[0].header.view.table.hasCycle = true;
  if (def.bases) return def.bases;
  if (def.kind === "enum") return NONE;
  // Resolving a base may ask for the same type's nested types.
  def.bases = PENDING;
  const all: Type[] = [];
  for (const part of def.parts) all.push(...resolveTypes(part.fact.bases, part.header));
  const classes = all.filter((it) => !isInterface(it));
  // Markup implies a library base class, which yields to one that the code-behind names.
  const base = classes.find((it) => it.def?.id !== undefined) ?? classes[0];
  return (def.bases = [...(base ? [base] : []), ...all.filter(isInterface)]);
}

const NO_IMPORTS: Imports = { namespaces: [], statics: [], aliases: new Map() };

export function importsOf(scope: Scope): Imports {
  if (scope.imports) return scope.imports;
  if (scope.usings.length === 0) return NO_IMPORTS;
  // One using directive does not see another of the same scope.
  const { view, parent, namespace } = scope;
  const bare = parent
    ? namespaceScope(view, parent, namespace)
    : (view.bare ??= namespaceScope(view, parent, namespace));
  const namespaces = new Set<Namespace>();
  const statics: Type[] = [];
  const aliases = new Map<string, Entity>();
  for (const { target, alias, isStatic } of scope.usings) {
    const entity = target.kind === "named" && !target.args ? resolveNamed(target, NONE, bare) : undefined;
    if (alias)
      aliases.set(alias, entity?.kind === "namespace" ? entity : { kind: "type", type: resolveType(target, bare) });
    else if (isStatic) statics.push(resolveType(target, bare));
    else if (entity?.kind === "namespace" && entity.namespace) namespaces.add(entity.namespace);
  }
  return (scope.imports = { namespaces: [...namespaces], statics, aliases });
}

/** Constraints are resolved on first use, in a scope that holds the parameters themselves. */
export function declareTypeParameters(
  facts: readonly TypeParameterFact[] | undefined,
  constraintsOf: (index: number) => readonly Type[],
): Type[] {
  return (facts ?? []).map(({ name }, index) => {
    let constraints: readonly Type[] | undefined;
    return parameterType({ name, constraints: () => (constraints ??= constraintsOf(index)) });
  });
}

/** The scope of a method or local function. */
export function genericScope(facts: readonly TypeParameterFact[] | undefined, parent: Scope): Scope {
  if (!facts?.length) return parent;
  const typeParameters = declareTypeParameters(facts, (index) =>
    (facts[index]?.constraints ?? []).map((it) => resolveType(it, scope)),
  );
  const scope: Scope = declarationScope(parent, typeParameters);
  return scope;
}

import type { NameSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Expr } from "../../../../schemas/expression.ts";
import {
  bind,
  bindType,
  type Context,
  findLocal,
  type Local,
  type Meaning,
  type MethodGroup,
  newLocal,
  recordUnresolved,
  recordUse,
  type Typed,
} from "./context.ts";
import { CONSTRUCTOR } from "./declare-symbols.ts";
import { findExtensionMethods, findExtensionProperty } from "./find-extensions.ts";
import { delegateOf, findMembers, fromLibrary, hasLibraryBase, signatureOf, typeOfMember } from "./hierarchy.ts";
import { keep } from "./keep.ts";
import { hasNoStatic, recordMissing } from "./missing-member.ts";
import type { Entity, Found, Scope, SymbolTable, Type, TypeDef } from "./model.ts";
import { nameExpr, THIS } from "./name-expr.ts";
import { externalType, importsOf, lookInside, lookUp } from "./resolve-type.ts";
import {
  bareType,
  isEstate,
  libraryType,
  NONE,
  selfOf,
  toArgumentRef,
  toRef,
  TUPLE,
  underlying,
  UNKNOWN,
} from "./types.ts";

/** What stands around a name, which narrows what it can mean. */
interface Usage {
  readonly isCalled: boolean;
  /** The member that follows it. */
  readonly next: string | undefined;
  /** In `nameof` and in patterns, a type may stand alone. */
  readonly mayBeType: boolean;
}

export const AS_VALUE: Usage = { isCalled: false, next: undefined, mayBeType: false };
export const AS_CALLEE: Usage = { isCalled: true, next: undefined, mayBeType: false };
export const AS_VALUE_OR_TYPE: Usage = { isCalled: false, next: undefined, mayBeType: true };

const LIBRARY_ROOTS = new Set(["System", "Microsoft"]);

function value(expr: Expr, type: Type): Extract<Meaning, { kind: "value" }> {
  return { kind: "value", expr, type };
}

function methods(
  syntax: NameSyntax,
  typeArgs: readonly Type[],
  found: readonly Found[],
  receiver?: Typed,
  qualifier?: Typed,
  local?: Local,
): MethodGroup {
  return { kind: "methods", syntax, typeArgs, found, receiver, qualifier, local };
}

export function meaningOf(context: Context, syntax: Syntax, usage: Usage): Meaning {
  if (syntax.kind === "keyword") {
    const type = libraryType(context.table, syntax.name);
    return { kind: "type", expr: { kind: "type", type: toArgumentRef(type) }, type };
  }
  if (syntax.kind !== "name") {
    const { expr, type } = bind(context, syntax);
    return value(expr, type);
  }
  const on = syntax.on && meaningOf(context, syntax.on, { isCalled: false, next: syntax.name, mayBeType: false });
  const typeArgs = syntax.args?.map((it) => bindType(context, it)) ?? NONE;
  context.output.place = syntax.at;
  if (!on) return simpleName(context, syntax, typeArgs, usage);
  if (on.kind === "methods") return memberName(context, syntax, typeArgs, usage, value(nameExpr(on.syntax), UNKNOWN));
  if (on.kind === "value" && syntax.isConditional)
    return memberName(context, syntax, typeArgs, usage, value(on.expr, underlying(on.type)));
  if (on.kind !== "namespace") return memberName(context, syntax, typeArgs, usage, on);

  const entity = lookInside(on, syntax.name, typeArgs, context.scope.view);
  if (entity) return entityMeaning(context, syntax, entity);
  const type = externalType(context.scope.view, syntax.name, typeArgs);
  if (type.def || typeArgs.length > 0) return entityMeaning(context, syntax, { kind: "type", type });
  if (usage.next !== undefined) return { kind: "namespace", namespace: undefined, syntax };
  // The last qualifier of a library's name was its type after all.
  const qualifier = entityMeaning(context, on.syntax, { kind: "type", type: bareType(on.syntax.name) });
  return qualifier.kind === "type" ? memberName(context, syntax, typeArgs, usage, qualifier) : qualifier;
}

function entityMeaning(context: Context, syntax: NameSyntax, entity: Entity): Meaning {
  if (entity.kind === "namespace") return { kind: "namespace", namespace: entity.namespace, syntax };
  const { type } = entity;
  if (!type.parameter) recordUse(context, syntax.at, type.def?.id, "references");
  const typeArgs = toRef(type)?.args;
  return { kind: "type", expr: nameExpr(syntax, undefined, undefined, type.def?.id, undefined, typeArgs), type };
}

function usable(found: readonly Found[], typeArgs: readonly Type[], usage: Usage): readonly Found[] {
  if (found.length === 0 || (typeArgs.length === 0 && !usage.isCalled)) return found;
  return keep(found, (it) => {
    if (it.member.isMethod) return typeArgs.length === 0 || it.member.typeParameters.length === typeArgs.length;
    const type = typeOfMember(it);
    return typeArgs.length === 0 && (delegateOf(type) !== undefined || !(type.def ?? type.parameter));
  });
}

/** In `Color Color`, the name is the type where a static member follows. */
function asType(context: Context, syntax: NameSyntax, usage: Usage, type: Type): Meaning | undefined {
  return usage.next !== undefined && type.name === syntax.name && hasOnlyStatic(context, type, usage.next)
    ? entityMeaning(context, syntax, { kind: "type", type: underlying(type) })
    : undefined;
}

function simpleName(context: Context, syntax: NameSyntax, typeArgs: readonly Type[], usage: Usage): Meaning {
  const { table, self } = context;
  const { name } = syntax;
  const local = findLocal(context, name);
  if (local?.function)
    return methods(syntax, typeArgs, [{ member: local.function, owner: UNKNOWN }], undefined, undefined, local);
  if (local && typeArgs.length === 0) return asType(context, syntax, usage, local.type) ?? local;

  for (let def = self; def; def = def.outer) {
    const parameter = def === self && !syntax.args ? primaryParameters(context, def).get(name) : undefined;
    const found =
      parameter && context.isInitializer ? NONE : usable(findMembers(selfOf(def), name, table, self), typeArgs, usage);
    const first = found[0];
    if (parameter && first?.member.id === undefined) return asType(context, syntax, usage, parameter.type) ?? parameter;
    if (first) {
      const receiver = { expr: THIS, type: selfOf(def) };
      if (first.member.isMethod) return methods(syntax, typeArgs, found, receiver);
      const type = typeOfMember(first);
      return asType(context, syntax, usage, type) ?? memberValue(context, syntax, first, receiver, type);
    }
    if (!usage.isCalled && def.nested.has(name)) break;
  }
  return outerName(context, syntax, typeArgs, usage);
}

/** A simple name that is no local, and no member of the enclosing types. */
function outerName(context: Context, syntax: NameSyntax, typeArgs: readonly Type[], usage: Usage): Meaning {
  const { table, scope, self } = context;
  const { name } = syntax;
  const mayBeType = usage.next !== undefined || usage.mayBeType;
  const entity = mayBeType ? lookUp(name, typeArgs, scope) : undefined;
  const inheritsUnknown = self !== undefined && hasLibraryBase(selfOf(self), table);
  // A library base class's property, such as a page's `User`, hides the estate's type of that name.
  const isHidden =
    inheritsUnknown &&
    entity?.kind === "type" &&
    usage.next !== undefined &&
    !usage.mayBeType &&
    hasNoStatic(context, entity.type, usage.next);
  if (entity && !isHidden) return entityMeaning(context, syntax, entity);

  const statics = staticImports(scope);
  const imported =
    statics.length === 0
      ? NONE
      : usable(
          statics.flatMap((it) => findMembers(it, name, table, self)),
          typeArgs,
          usage,
        );
  const first = imported[0];
  if (first && !first.member.isMethod) return memberValue(context, syntax, first, undefined, typeOfMember(first));
  const receiver = inheritsUnknown && !first ? { expr: THIS, type: selfOf(self) } : undefined;
  if (usage.isCalled || first) return methods(syntax, typeArgs, imported, receiver);
  if (usage.next !== undefined && LIBRARY_ROOTS.has(name)) return { kind: "namespace", namespace: undefined, syntax };
  if (mayBeType && !isHidden && /^\p{Lu}/u.test(name))
    return entityMeaning(context, syntax, { kind: "type", type: externalType(scope.view, name, typeArgs) });
  if (name === "_") return newLocal(context.output, name, UNKNOWN);
  if (inheritsUnknown || statics.some((it) => !isEstate(it))) recordUse(context, syntax.at, undefined, "references");
  else recordUnresolved(context, syntax, "name_not_in_scope");
  return value(
    nameExpr(syntax, receiver?.expr, receiver?.type),
    receiver ? fromLibrary(receiver.type, table) : UNKNOWN,
  );
}

function hasOnlyStatic(context: Context, type: Type, name: string): boolean {
  const found = findMembers(type, name, context.table, context.self);
  return found.length > 0 ? found.every((it) => it.member.isStatic) : type.def?.nested.has(name) === true;
}

function staticImports(from: Scope): readonly Type[] {
  let types: readonly Type[] = NONE;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const { statics } = importsOf(scope);
    if (statics.length > 0) types = types.concat(statics);
  }
  return types;
}

/** One set of slots for each file, shared by the constructor and every member. */
export function primaryParameters(context: Context, def: TypeDef): ReadonlyMap<string, Local> {
  const { output } = context;
  let locals = output.primaryParameters.get(def);
  if (!locals) {
    const primary = def.members.get(CONSTRUCTOR)?.find((it) => it.fact.modifiers.includes("primary"));
    const parameters = primary ? signatureOf(primary).parameters : [];
    locals = new Map(parameters.map(({ name, type }) => [name, newLocal(output, name, type)]));
    output.primaryParameters.set(def, locals);
  }
  return locals;
}

function memberValue(context: Context, syntax: NameSyntax, found: Found, on: Typed | undefined, type: Type): Meaning {
  const { id, isStatic } = found.member;
  recordUse(context, syntax.at, id, "references");
  const isImplied = !on || (isStatic && on.expr === THIS);
  return value(nameExpr(syntax, isImplied ? undefined : on.expr, isImplied ? found.owner : on.type, id, type), type);
}

/** The members that the language gives to nullable types, tuples and anonymous types. */
function builtInMember(on: Type, name: string, table: SymbolTable): Type | undefined {
  if (on.nullable && name === "Value" && !on.parameter) return underlying(on);
  if (on.nullable && name === "HasValue") return libraryType(table, "bool");
  const position = on.name === TUPLE && /^Item\d+$/.test(name) ? Number(name.slice(4)) - 1 : on.names?.indexOf(name);
  return position === undefined || position < 0 ? undefined : on.args[position];
}

export function memberName(
  context: Context,
  syntax: NameSyntax,
  typeArgs: readonly Type[],
  usage: Usage,
  on: Extract<Meaning, Typed>,
): Meaning {
  const { table } = context;
  const { name } = syntax;
  const builtIn = on.kind === "value" && builtInMember(on.type, name, table);
  if (builtIn) {
    recordUse(context, syntax.at, undefined, "references");
    return value(nameExpr(syntax, on.expr, on.type, undefined, builtIn), builtIn);
  }
  const found = usable(findMembers(on.type, name, table, context.self), typeArgs, usage);
  const first = found[0];
  if (first && !first.member.isMethod) {
    const isColorColor = on.kind === "type" && !first.member.isStatic && on.type.def?.nested.has(name) === true;
    if (!isColorColor) return memberValue(context, syntax, first, on, typeOfMember(first));
  }
  const inner = on.kind === "type" && !usage.isCalled ? lookInside(on, name, typeArgs, context.scope.view) : undefined;
  if (inner) return entityMeaning(context, syntax, inner);
  if (first || usage.isCalled)
    return on.kind === "type" ? methods(syntax, typeArgs, found, undefined, on) : methods(syntax, typeArgs, found, on);
  const extension = findExtensionProperty(context, name, on.type);
  if (extension) return memberValue(context, syntax, extension.found, on, extension.type);
  const extensions = on.kind === "value" ? findExtensionMethods(context, name, on.type) : NONE;
  if (extensions.length > 0) return methods(syntax, typeArgs, extensions, on);
  recordMissing(context, syntax, on.type);
  return value(nameExpr(syntax, on.expr, on.type), fromLibrary(on.type, table));
}

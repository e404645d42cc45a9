import { type NameSyntax, type Syntax, unpackPosition } from "../../../../schemas/csharp-facts.ts";
import type { Expr, NameExpr } from "../../../../schemas/expression.ts";
import {
  bind,
  bindType,
  type Context,
  findLocal,
  type Local,
  type Meaning,
  newLocal,
  recordUnresolved,
  recordUse,
  type Typed,
} from "./context.ts";
import { CONSTRUCTOR } from "./declare-symbols.ts";
import { findExtensionMethods, findExtensionProperty } from "./find-extensions.ts";
import { delegateOf, findMembers, fromLibrary, hasLibraryBase, signatureOf, typeOfMember } from "./hierarchy.ts";
import type { Entity, Found, Scope, Type, TypeDef } from "./model.ts";
import { externalType, importsOf, lookInside, lookUp } from "./resolve-type.ts";
import { isEstate, libraryType, selfOf, toArgumentRef, toRef, TUPLE, underlying, UNKNOWN } from "./types.ts";

/** What stands around a name, which narrows what it can mean. */
interface Usage {
  readonly isCalled?: boolean;
  /** The member that follows it. */
  readonly next?: string;
  /** In `nameof` and in patterns, a type may stand alone. */
  readonly mayBeType?: boolean;
}

const THIS: Expr = { kind: "this" };
const LIBRARY_ROOTS = new Set(["System", "Microsoft"]);
const OBJECT_MEMBERS = new Map(
  Object.entries({
    ToString: "string",
    Equals: "bool",
    GetHashCode: "int",
    GetType: "Type",
    ReferenceEquals: "bool",
    MemberwiseClone: "object",
    HasFlag: "bool",
    CompareTo: "int",
  }),
);

export function objectMemberType(context: Context, name: string): Type | undefined {
  const type = OBJECT_MEMBERS.get(name);
  return type === undefined ? undefined : libraryType(context.table, type);
}

export function nameExpr(
  syntax: Pick<NameSyntax, "name" | "at">,
  on?: Typed,
  rest?: Pick<NameExpr, "target" | "candidates" | "type" | "typeArgs">,
): NameExpr {
  const { line, column } = unpackPosition(syntax.at);
  return { kind: "name", name: syntax.name, line, column, on: on?.expr, onType: on && toRef(on.type), ...rest };
}

export function meaningOf(context: Context, syntax: Syntax, usage: Usage): Meaning {
  if (syntax.kind === "keyword") {
    const type = libraryType(context.table, syntax.name);
    return { kind: "type", expr: { kind: "type", type: toArgumentRef(type) }, type };
  }
  if (syntax.kind !== "name") return { kind: "value", ...bind(context, syntax) };
  const on = syntax.on && meaningOf(context, syntax.on, { next: syntax.name });
  const typeArgs = syntax.args?.map((it) => bindType(context, it)) ?? [];
  context.output.place = syntax.at;
  if (!on) return simpleName(context, syntax, typeArgs, usage);
  if (on.kind === "methods")
    return memberName(context, syntax, typeArgs, usage, { kind: "value", expr: nameExpr(on.syntax), type: UNKNOWN });
  if (on.kind === "value" && syntax.isConditional)
    return memberName(context, syntax, typeArgs, usage, { ...on, type: underlying(on.type) });
  if (on.kind !== "namespace") return memberName(context, syntax, typeArgs, usage, on);

  const entity = lookInside(on, syntax.name, typeArgs, context.scope.view);
  if (entity) return entityMeaning(context, syntax, entity);
  const type = externalType(context.scope.view, syntax.name, typeArgs);
  if (type.def || typeArgs.length > 0) return entityMeaning(context, syntax, { kind: "type", type });
  if (usage.next !== undefined) return { kind: "namespace", syntax };
  // The last qualifier of a library's name was its type after all.
  const qualifier = entityMeaning(context, on.syntax, { kind: "type", type: { name: on.syntax.name, args: [] } });
  return qualifier.kind === "type" ? memberName(context, syntax, typeArgs, usage, qualifier) : qualifier;
}

function entityMeaning(context: Context, syntax: NameSyntax, entity: Entity): Meaning {
  if (entity.kind === "namespace") return { ...entity, syntax };
  const { type } = entity;
  if (!type.parameter) recordUse(context, syntax.at, type.def?.id, "references");
  const typeArgs = toRef(type)?.args;
  return { kind: "type", type, expr: nameExpr(syntax, undefined, { target: type.def?.id, typeArgs }) };
}

function usable(found: readonly Found[], typeArgs: readonly Type[], usage: Usage): readonly Found[] {
  if (found.length === 0 || (typeArgs.length === 0 && !usage.isCalled)) return found;
  return found.filter((it) => {
    if (it.member.fact.kind === "method")
      return typeArgs.length === 0 || it.member.typeParameters.length === typeArgs.length;
    const type = typeOfMember(it);
    return typeArgs.length === 0 && (delegateOf(type) !== undefined || !(type.def ?? type.parameter));
  });
}

function simpleName(context: Context, syntax: NameSyntax, typeArgs: readonly Type[], usage: Usage): Meaning {
  const { table, scope, self } = context;
  const { name } = syntax;
  /** In `Color Color`, the name is the type where a static member follows. */
  const asType = (type: Type): Meaning | undefined =>
    type.name === name && usage.next !== undefined && hasOnlyStatic(context, type, usage.next)
      ? entityMeaning(context, syntax, { kind: "type", type: underlying(type) })
      : undefined;

  const local = findLocal(context, name);
  if (local?.function) {
    const found = [{ member: local.function, owner: UNKNOWN }];
    return { kind: "methods", syntax, typeArgs, found, local };
  }
  if (local && typeArgs.length === 0) return asType(local.type) ?? { kind: "value", ...local };

  for (let def = self; def; def = def.outer) {
    const parameter = def === self && !syntax.args ? primaryParameters(context, def).get(name) : undefined;
    if (parameter && context.isInitializer) return asType(parameter.type) ?? { kind: "value", ...parameter };
    const found = usable(findMembers(selfOf(def), name, table, self), typeArgs, usage);
    const [first] = found;
    if (parameter && (!first || first.member.id === undefined))
      return asType(parameter.type) ?? { kind: "value", ...parameter };
    if (first) {
      const receiver = { expr: THIS, type: selfOf(def) };
      if (first.member.fact.kind === "method") return { kind: "methods", syntax, typeArgs, found, receiver };
      return asType(typeOfMember(first)) ?? memberValue(context, syntax, first, receiver);
    }
    if (!usage.isCalled && def.nested.has(name)) break;
  }

  const mayBeType = usage.next !== undefined || usage.mayBeType === true;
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
  const imported = usable(
    statics.flatMap((it) => findMembers(it, name, table, self)),
    typeArgs,
    usage,
  );
  if (imported[0] && imported[0].member.fact.kind !== "method")
    return memberValue(context, syntax, imported[0], undefined);
  const receiver = inheritsUnknown && imported.length === 0 ? { expr: THIS, type: selfOf(self) } : undefined;
  if (usage.isCalled || imported.length > 0) return { kind: "methods", syntax, typeArgs, found: imported, receiver };
  if (usage.next !== undefined && LIBRARY_ROOTS.has(name)) return { kind: "namespace", syntax };
  if (mayBeType && !isHidden && /^\p{Lu}/u.test(name))
    return entityMeaning(context, syntax, { kind: "type", type: externalType(scope.view, name, typeArgs) });
  if (name === "_") return { kind: "value", ...newLocal(context.output, name, UNKNOWN) };
  if (inheritsUnknown || statics.some((it) => !isEstate(it))) recordUse(context, syntax.at, undefined, "references");
  else recordUnresolved(context, syntax, "name_not_in_scope");
  return {
    kind: "value",
    expr: nameExpr(syntax, receiver),
    type: receiver ? fromLibrary(receiver.type, table) : UNKNOWN,
  };
}

function hasOnlyStatic(context: Context, type: Type, name: string): boolean {
  const found = findMembers(type, name, context.table, context.self);
  return found.length > 0 ? found.every((it) => it.member.isStatic) : type.def?.nested.has(name) === true;
}

function hasNoStatic(context: Context, type: Type, name: string): boolean {
  if (!isEstate(type) || hasLibraryBase(type, context.table) || type.def?.nested.size) return false;
  return (
    !OBJECT_MEMBERS.has(name) &&
    !context.table.extensionNames.has(name) &&
    findMembers(type, name, context.table, context.self).length === 0
  );
}

function staticImports(from: Scope): Type[] {
  const types: Type[] = [];
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) types.push(...importsOf(scope).statics);
  return types;
}

/** One set of slots for each file, shared by the constructor and every member. */
export function primaryParameters(context: Context, def: TypeDef): ReadonlyMap<string, Local> {
  const { output } = context;
  let locals = output.primaryParameters.get(def);
  if (!locals) {
    const primary = def.members.get(CONSTRUCTOR)?.find((it) => it.fact.modifiers.includes("primary"));
    const parameters = primary ? signatureOf(primary).parameters : [];
    locals = new Map(parameters.map(({ fact, type }) => [fact.name, newLocal(output, fact.name, type)]));
    output.primaryParameters.set(def, locals);
  }
  return locals;
}

function memberValue(context: Context, syntax: NameSyntax, found: Found, on: Typed | undefined, known?: Type): Meaning {
  const { id: target, isStatic } = found.member;
  const type = known ?? typeOfMember(found);
  recordUse(context, syntax.at, target, "references");
  const isImplied = !on || (isStatic && on.expr === THIS);
  const expr = nameExpr(syntax, isImplied ? undefined : on, { target, type: toRef(type) });
  return { kind: "value", expr: isImplied ? { ...expr, onType: toRef(found.owner) } : expr, type };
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
  const known = (type: Type): Meaning => {
    recordUse(context, syntax.at, undefined, "references");
    return { kind: "value", expr: nameExpr(syntax, on, { type: toRef(type) }), type };
  };
  if (on.kind === "value") {
    if (on.type.nullable && name === "Value" && !on.type.parameter) return known(underlying(on.type));
    if (on.type.nullable && name === "HasValue") return known(libraryType(table, "bool"));
    const position =
      on.type.name === TUPLE && /^Item\d+$/.test(name) ? Number(name.slice(4)) - 1 : on.type.names?.indexOf(name);
    const item = on.type.args[position ?? -1];
    if (item) return known(item);
  }
  const found = usable(findMembers(on.type, name, table, context.self), typeArgs, usage);
  const [first] = found;
  if (first && first.member.fact.kind !== "method") {
    const isColorColor = on.kind === "type" && !first.member.isStatic && on.type.def?.nested.has(name) === true;
    if (!isColorColor) return memberValue(context, syntax, first, on);
  }
  const inner = on.kind === "type" && !usage.isCalled ? lookInside(on, name, typeArgs, context.scope.view) : undefined;
  if (inner) return entityMeaning(context, syntax, inner);
  if (first || usage.isCalled)
    return { kind: "methods", syntax, typeArgs, found, ...(on.kind === "type" ? { qualifier: on } : { receiver: on }) };
  const extension = findExtensionProperty(context, name, on.type);
  if (extension) return memberValue(context, syntax, extension.found, on, extension.type);
  const methods = on.kind === "value" ? findExtensionMethods(context, name, on.type) : [];
  if (methods.length > 0) return { kind: "methods", syntax, typeArgs, found: methods, receiver: on };
  recordMissing(context, syntax, on.type);
  return { kind: "value", expr: nameExpr(syntax, on), type: fromLibrary(on.type, table) };
}

/** A member that was not found is a library's, unless the receiver's type says otherwise or says nothing. */
export function recordMissing(context: Context, syntax: NameSyntax, on: Type | undefined): void {
  const { table } = context;
  const isDeclared = table.memberNames.has(syntax.name) && !OBJECT_MEMBERS.has(syntax.name);
  if (isDeclared && on === UNKNOWN) recordUnresolved(context, syntax, "receiver_type_unknown");
  else if (isDeclared && !on) recordUnresolved(context, syntax, "name_not_in_scope");
  else if (isDeclared && on && isEstate(on) && !table.libraryNames.has(syntax.name) && !hasLibraryBase(on, table))
    recordUnresolved(context, syntax, "member_not_found");
  else recordUse(context, syntax.at, undefined, "references");
}

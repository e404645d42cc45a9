import type { Declaration, DeclaredParameter } from "../../../../schemas/bound.ts";
import { type DeclarationFact, type ParameterFact, unpackPosition } from "../../../../schemas/csharp-facts.ts";
import type { Expr, SymbolId } from "../../../../schemas/expression.ts";
import { bindAttributes } from "./bind-attributes.ts";
import { bindConstruction } from "./bind-creation.ts";
import { bindParameter } from "./bind-function.ts";
import { primaryParameters } from "./bind-name.ts";
import { bind, bindType, type Context, declareLocal, derive, newLocals, unrecorded } from "./context.ts";
import { describeSignature } from "./describe-signature.ts";
import { findOverrides } from "./find-overrides.ts";
import { GENERATED } from "./generate-members.ts";
import { awaited, baseClassOf, findMembers, isPositional, signatureOf } from "./hierarchy.ts";
import { converted } from "./implied-call.ts";
import type { Member, Scope, Type, TypeDef, TypePart } from "./model.ts";
import { nameExpr, THIS } from "./name-expr.ts";
import { basesOf, resolveType } from "./resolve-type.ts";
import { isInterface, NONE, selfOf, toArgumentRef, toRef } from "./types.ts";

/** For a declaration of `self`, or that type's own. It sees no locals. */
function declarationContext(outer: Context, from: SymbolId, scope: Scope, self: TypeDef): ReturnType<typeof derive> {
  const context = derive(outer);
  context.from = from;
  context.scope = scope;
  context.self = self;
  context.locals = newLocals();
  return context;
}

/** Records what the constraints name, and gives the parameters' names. */
function bindTypeParameters(context: Context, { typeParameters }: DeclarationFact): string[] | undefined {
  if (!typeParameters?.length) return undefined;
  for (const { constraints } of typeParameters) for (const it of constraints) bindType(context, it);
  return typeParameters.map((it) => it.name);
}

function bindParameters(
  context: Context,
  fact: DeclarationFact,
  parameters: readonly ParameterFact[] | undefined,
): DeclaredParameter[] | undefined {
  const shared =
    context.self && fact.modifiers.includes("primary") ? primaryParameters(context, context.self) : undefined;
  return parameters?.map((parameter) => {
    const declared = bindType(context, parameter.type);
    const local = shared?.get(parameter.name) ?? declareLocal(context, parameter.name, declared);
    const { name, slot, type, default: value, rest } = bindParameter(context, parameter, local);
    return { name, slot, type, default: value, rest, attributes: bindAttributes(context, parameter.attributes) };
  });
}

/** Adds a type's part, then its members and nested types. */
export function bindTypePart(outer: Context, part: TypePart, parent: SymbolId, declarations: Declaration[]): void {
  const { id } = part.def;
  if (id === undefined) return;
  declarations.push(bindHeader(outer, part, id, parent));
  for (const member of part.members) {
    const declaration = bindMember(outer, member, id);
    if (declaration) declarations.push(declaration);
  }
  for (const inner of part.nested) bindTypePart(outer, inner, id, declarations);
}

function bindHeader(outer: Context, part: TypePart, id: SymbolId, parent: SymbolId): Declaration {
  const { def, fact } = part;
  const header = declarationContext(outer, id, part.header, def);
  for (const base of fact.bases) {
    const isContract = def.kind !== "interface" && isInterface(resolveType(base, part.header));
    bindType(header, base, isContract ? "implements" : "inherits");
  }
  const has = (modifier: string): true | undefined =>
    def.parts.some((it) => it.fact.modifiers.includes(modifier)) || undefined;
  const bases = basesOf(def);
  const overrides = findOverrides(def, outer.table);
  const { line, column } = unpackPosition(fact.at);
  return {
    id,
    kind: def.parts.some((it) => it.fact.kind === "component") ? "component" : def.kind,
    qualifiedName: def.qualifiedName,
    name: fact.name,
    line,
    column,
    parent,
    startLine: fact.startLine,
    endLine: fact.endLine,
    hash: fact.hash,
    visibility: fact.visibility,
    typeParameters: bindTypeParameters(header, fact),
    signature: fact.kind === "delegate" ? describeSignature(fact) : undefined,
    namespace: def.namespace.name || undefined,
    isStatic: has("static"),
    isAbstract: has("abstract"),
    bases: bases.length > 0 ? bases.map(toArgumentRef) : undefined,
    overrides: overrides.length > 0 ? overrides : undefined,
    attributes: bindAttributes(declarationContext(outer, id, part.body, def), fact.attributes),
    parameters: bindParameters(header, fact, fact.parameters),
    type: toRef(bindType(header, fact.type)),
  };
}

function bindMember(outer: Context, member: Member, parent: SymbolId): Declaration | undefined {
  const { id, fact, owner, scope } = member;
  if (id === undefined) return undefined;
  const { output, table } = outer;
  const { kind, name, modifiers } = fact;
  // The constructor records what a record's parameter names.
  const isImplied = isPositional(member);
  if (isImplied && findMembers(selfOf(owner), name, table, owner)[0]?.member !== member) return undefined;
  output.place = fact.at;
  const context = declarationContext(outer, id, scope, owner);
  if (isImplied || modifiers.includes(GENERATED)) context.output = unrecorded(output);
  const { type } = signatureOf(member);
  bindType(context, fact.type);
  bindType(context, fact.implements);
  const parameters = bindParameters(
    context,
    fact,
    fact.receiver && !member.isStatic ? [fact.receiver] : fact.parameters,
  );
  const attributes = bindAttributes(context, fact.attributes);
  const body = bindBody(context, member, type);
  const isAbstract = modifiers.includes("abstract") || (owner.kind === "interface" && !fact.body && !fact.value);
  const { line, column } = unpackPosition(fact.at);
  return {
    id,
    kind,
    qualifiedName: `${owner.qualifiedName}.${name}`,
    name,
    line,
    column,
    parent,
    startLine: fact.startLine,
    endLine: fact.endLine,
    hash: fact.hash,
    visibility: fact.visibility,
    typeParameters: bindTypeParameters(context, fact),
    signature: describeSignature(fact),
    isStatic: member.isStatic || undefined,
    isAbstract: isAbstract || undefined,
    isOverride: modifiers.includes("override") || undefined,
    parameters,
    type: toRef(type),
    attributes,
    body,
    value: fact.value && converted(context, bind(initializing(context, true), fact.value, type), type),
    metrics: fact.metrics,
  };
}

function initializing(outer: Context, isInitializer: boolean): Context {
  const context = derive(outer);
  context.isInitializer = isInitializer;
  return context;
}

function bindBody(outer: Context, member: Member, type: Type): Expr | undefined {
  const { kind, modifiers, body: syntax } = member.fact;
  if (syntax && (kind === "property" || kind === "event")) {
    declareLocal(outer, "value", type);
    if (!member.owner.members.has("field")) declareLocal(outer, "field", type);
  }
  const opening = kind === "constructor" && !member.isStatic ? bindOpening(outer, member) : NONE;
  if (!syntax) return opening.length > 0 ? { kind: "block", items: opening } : undefined;
  const context = derive(outer);
  context.returns = { expected: modifiers.includes("async") ? awaited(type) : type, seen: [] };
  const body = bind(context, syntax).expr;
  return opening.length > 0
    ? { kind: "block", items: [...opening, ...(body.kind === "block" ? body.items : [body])] }
    : body;
}

/** What a constructor runs before its body: another constructor, and a record's assignments to its properties. */
function bindOpening(outer: Context, { fact, owner, scope }: Member): Expr[] {
  const context = initializing(outer, fact.modifiers.includes("primary"));
  const { on = "base", at = fact.at, args: written = NONE } = fact.chain ?? {};
  const type = on === "this" ? selfOf(owner) : baseClassOf(owner);
  const items: Expr[] = [];
  if (type) {
    const { target, candidates, args, names } = bindConstruction(context, type, written);
    const callee = nameExpr({ name: "constructor", at }, { kind: on }, type, target, undefined, undefined, candidates);
    if (fact.chain || target !== undefined) items.push({ kind: "call", callee, args, names, type: undefined });
  }
  for (const [name, local] of context.isInitializer ? primaryParameters(context, owner) : []) {
    const property = findMembers(selfOf(owner), name, context.table, owner)[0]?.member;
    if (property?.scope !== scope || !isPositional(property)) continue;
    const to = nameExpr(property.fact, THIS, selfOf(owner), property.id, local.type);
    items.push({ kind: "assign", to, value: local.expr });
  }
  return items;
}

import type { Declaration, DeclaredParameter } from "../../../../schemas/bound.ts";
import { type DeclarationFact, unpackPosition } from "../../../../schemas/csharp-facts.ts";
import type { Expr, SymbolId } from "../../../../schemas/expression.ts";
import { bindAttributes } from "./bind-attributes.ts";
import { bindConstruction } from "./bind-creation.ts";
import { bindParameter } from "./bind-function.ts";
import { nameExpr, primaryParameters } from "./bind-name.ts";
import { bind, bindType, type Context, declareLocal, unrecorded } from "./context.ts";
import { describeSignature } from "./describe-signature.ts";
import { findOverrides } from "./find-overrides.ts";
import { GENERATED } from "./generate-members.ts";
import { awaited, baseClassOf, findMembers, isPositional, signatureOf } from "./hierarchy.ts";
import { converted } from "./implied-call.ts";
import type { Member, TypePart } from "./model.ts";
import { basesOf, resolveType } from "./resolve-type.ts";
import { isInterface, selfOf, toArgumentRef, toRef } from "./types.ts";

type Common = Omit<Declaration, "id" | "kind" | "qualifiedName">;

function bindCommon(context: Context, fact: DeclarationFact, parent: SymbolId): Common {
  for (const { constraints } of fact.typeParameters ?? []) for (const it of constraints) bindType(context, it);
  const { name, startLine, endLine, hash, visibility } = fact;
  return {
    name,
    ...unpackPosition(fact.at),
    parent,
    startLine,
    endLine,
    hash,
    visibility,
    typeParameters: fact.typeParameters?.length ? fact.typeParameters.map((it) => it.name) : undefined,
  };
}

function bindParameters(context: Context, fact: DeclarationFact): DeclaredParameter[] | undefined {
  const shared =
    context.self && fact.modifiers.includes("primary") ? primaryParameters(context, context.self) : undefined;
  return fact.parameters?.map((parameter) => {
    const type = bindType(context, parameter.type);
    const local = shared?.get(parameter.name) ?? declareLocal(context, parameter.name, type);
    return { ...bindParameter(context, parameter, local), attributes: bindAttributes(context, parameter.attributes) };
  });
}

/** A type's part, then its members and nested types. */
export function bindTypePart(outer: Context, part: TypePart, parent: SymbolId): Declaration[] {
  const { def, fact } = part;
  const { id } = def;
  if (id === undefined) return [];
  const context: Context = { ...outer, from: id, scope: part.body, self: def, locals: {} };
  const header = { ...context, scope: part.header };
  for (const base of fact.bases) {
    const isContract = def.kind !== "interface" && isInterface(resolveType(base, part.header));
    bindType(header, base, isContract ? "implements" : "inherits");
  }
  const has = (modifier: string): true | undefined =>
    def.parts.some((it) => it.fact.modifiers.includes(modifier)) || undefined;
  const [bases, overrides] = [basesOf(def), findOverrides(def, context.table)];
  const declaration: Declaration = {
    id,
    kind: def.parts.some((it) => it.fact.kind === "component") ? "component" : def.kind,
    qualifiedName: def.qualifiedName,
    ...bindCommon(header, fact, parent),
    signature: fact.kind === "delegate" ? describeSignature(fact) : undefined,
    namespace: def.namespace.name || undefined,
    isStatic: has("static"),
    isAbstract: has("abstract"),
    bases: bases.length > 0 ? bases.map(toArgumentRef) : undefined,
    overrides: overrides.length > 0 ? overrides : undefined,
    attributes: bindAttributes(context, fact.attributes),
    parameters: bindParameters({ ...header, locals: {} }, fact),
    type: toRef(bindType(header, fact.type)),
  };
  return [
    declaration,
    ...part.members.flatMap((member) => bindMember(context, member, id)),
    ...part.nested.flatMap((inner) => bindTypePart(outer, inner, id)),
  ];
}

function bindMember(outer: Context, member: Member, parent: SymbolId): Declaration[] {
  const { id, fact, owner, scope } = member;
  if (id === undefined) return [];
  // The constructor records what a record's parameter names.
  const isImplied = isPositional(member);
  if (isImplied && findMembers(selfOf(owner), fact.name, outer.table, owner)[0]?.member !== member) return [];
  outer.output.place = fact.at;
  const isSpelled = !isImplied && !fact.modifiers.includes(GENERATED);
  const context: Context = { ...(isSpelled ? outer : unrecorded(outer)), from: id, scope, locals: {} };
  const { type } = signatureOf(member);
  bindType(context, fact.type);
  bindType(context, fact.implements);
  const parameters = bindParameters(
    context,
    fact.receiver && !member.isStatic ? { ...fact, parameters: [fact.receiver] } : fact,
  );
  const attributes = bindAttributes(context, fact.attributes);
  if (fact.body && (fact.kind === "property" || fact.kind === "event")) {
    declareLocal(context, "value", type);
    if (!owner.members.has("field")) declareLocal(context, "field", type);
  }
  const opening = fact.kind === "constructor" && !member.isStatic ? bindOpening(context, member) : [];
  const returns = { expected: fact.modifiers.includes("async") ? awaited(type) : type, seen: [] };
  const body = fact.body && bind({ ...context, returns }, fact.body).expr;
  const isAbstract = fact.modifiers.includes("abstract") || (owner.kind === "interface" && !fact.body && !fact.value);
  return [
    {
      id,
      kind: fact.kind,
      qualifiedName: `${owner.qualifiedName}.${fact.name}`,
      ...bindCommon(context, fact, parent),
      signature: describeSignature(fact),
      isStatic: member.isStatic || undefined,
      isAbstract: isAbstract || undefined,
      isOverride: fact.modifiers.includes("override") || undefined,
      parameters,
      type: toRef(type),
      attributes,
      body:
        opening.length > 0
          ? { kind: "block", items: [...opening, ...(body?.kind === "block" ? body.items : body ? [body] : [])] }
          : body,
      value: fact.value && converted(context, bind({ ...context, isInitializer: true }, fact.value, type), type),
      metrics: fact.metrics,
    },
  ];
}

/** What a constructor runs before its body: another constructor, and a record's assignments to its properties. */
function bindOpening(outer: Context, { fact, owner }: Member): Expr[] {
  const context = { ...outer, isInitializer: fact.modifiers.includes("primary") };
  const { on = "base", at = fact.at, args = [] } = fact.chain ?? {};
  const type = on === "this" ? selfOf(owner) : baseClassOf(owner);
  const items: Expr[] = [];
  if (type) {
    const { target, candidates, ...bound } = bindConstruction(context, type, args);
    const callee = nameExpr({ name: "constructor", at }, { expr: { kind: on }, type }, { target, candidates });
    if (fact.chain || target !== undefined) items.push({ kind: "call", callee, ...bound });
  }
  for (const [name, local] of context.isInitializer ? primaryParameters(context, owner) : []) {
    const property = findMembers(selfOf(owner), name, context.table, owner)[0]?.member;
    if (property?.owner !== owner || !isPositional(property)) continue;
    const to = nameExpr(
      property.fact,
      { expr: { kind: "this" }, type: selfOf(owner) },
      { target: property.id, type: local.expr.type },
    );
    items.push({ kind: "assign", to, value: local.expr });
  }
  return items;
}

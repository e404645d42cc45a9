import { type ElementSyntax, type Syntax, unpackPosition } from "../../../../schemas/csharp-facts.ts";
import type { Expr, Property } from "../../../../schemas/expression.ts";
import { bind, type Context, declareLocal, findLocal, nested, recordUse, type Typed, untyped } from "./context.ts";
import { infer } from "./convert.ts";
import { findMembers, typeOfMember } from "./hierarchy.ts";
import type { Type } from "./model.ts";
import { nameExpr } from "./name-expr.ts";
import { resolveType } from "./resolve-type.ts";
import { startInference, substitute } from "./substitute.ts";
import { bareType, isEstate, selfOf, UNKNOWN } from "./types.ts";

const MAX_ARITY = 4;
/** Parameters that libraries declare as strings, where a member of the same name is a coincidence. */
const TEXTUAL =
  /(Label|Text|Title|Placeholder|Class|Style|Name|Id|Header|Caption|Message|Property|Field|Context|Policy|Roles)$/;

export function bindElement(outer: Context, syntax: ElementSyntax): Typed {
  const { table, self } = outer;
  const slot = outer.component && findMembers(outer.component, syntax.tag, table, self)[0];
  const component = slot ? undefined : componentOf(outer, syntax);
  if (slot) recordUse(outer, syntax.at, slot.member.id, "references");
  else if (component) recordUse(outer, syntax.type?.at ?? syntax.at, component.def?.id, "renders");

  const open = component?.def?.typeParameters ?? [];
  const inferred = startInference(UNKNOWN, open);
  const attributes = syntax.attributes.map(({ name, at, text, value }): Property => {
    const parameter = name.replace(/^@bind-|:\w+$/g, "");
    const found = component?.def && findMembers(selfOf(component.def), parameter, table, self)[0];
    if (found) recordUse(outer, at + name.indexOf(parameter), found.member.id, "references");
    const declared = found ? typeOfMember(found) : UNKNOWN;
    const isCode = text === undefined || (found ? declared.name !== "string" : looksLikeCode(outer, name, value));
    if (!value || !isCode) return { name, value: { kind: "literal", value: text ?? true } };
    const bound = bind(outer, value, substitute(declared, inferred));
    infer(declared, bound.type, inferred, open, table);
    return { name, value: bound.expr };
  });

  const instance = component?.def ? substitute(selfOf(component.def), inferred) : component;
  const context = nested(outer);
  context.component = instance;
  const content = slot ?? (instance && findMembers(instance, "ChildContent", table, self)[0]);
  const item = content ? typeOfMember(content).args[0] : component && !isEstate(component) ? UNKNOWN : undefined;
  const variable = syntax.attributes.find((it) => it.name === "Context")?.text;
  if (variable !== undefined || (item && (item !== UNKNOWN || !findLocal(outer, "context"))))
    declareLocal(context, variable ?? "context", item ?? UNKNOWN);

  const tag: Expr = component
    ? nameExpr({ name: component.name, at: syntax.type?.at ?? syntax.at }, undefined, undefined, component.def?.id)
    : { kind: "literal", value: syntax.tag };
  const children = [...pageHandlers(outer, syntax), ...syntax.children.map((it) => bind(context, it).expr)];
  const { line, column } = unpackPosition(syntax.at);
  return untyped({ kind: "element", line, column, tag, attributes, children });
}

/** `asp-page-handler="Save"` stands for `OnPostSave` of this page's model, or for `OnGetSave` on a link. */
function pageHandlers({ table, self }: Context, { tag, attributes }: ElementSyntax): Expr[] {
  const attribute = (name: string): ElementSyntax["attributes"][number] | undefined =>
    attributes.find((it) => it.name === name);
  const handler = attribute("asp-page-handler");
  const model = self && findMembers(selfOf(self), "Model", table, self)[0];
  if (!handler?.text || !model || attribute("asp-page")) return [];
  const on = { expr: { kind: "other", items: [] }, type: typeOfMember(model) } as const;
  const named = (verb: string): Expr[] =>
    [`On${verb}${handler.text}`, `On${verb}${handler.text}Async`]
      .flatMap((name) => findMembers(on.type, name, table, self).slice(0, 1))
      .map(({ member }) => nameExpr({ name: member.fact.name, at: handler.at }, on.expr, on.type, member.id));
  const posted = tag === "a" || /^get$/i.test(attribute("method")?.text ?? "") ? [] : named("Post");
  return posted.length > 0 ? posted : named("Get");
}

/** A tag does not say how many type parameters its component has. */
function componentOf(context: Context, { type }: ElementSyntax): Type | undefined {
  if (!type) return undefined;
  for (let arity = 0; arity <= MAX_ARITY; arity++) {
    const args = Array.from({ length: arity }, () => ({ kind: "keyword", name: "?" }) as const);
    const found = resolveType({ kind: "named", name: type.name, at: type.at, args, on: type.on }, context.scope);
    const isComponent = found.def?.parts.some((part) => part.fact.kind === "component" || part.fact.bases.length > 0);
    if (isEstate(found) && isComponent) return found;
  }
  return bareType(type.name);
}

/** For a library's component, whose parameter types are unknown: a lambda, or a name that is in scope. */
function looksLikeCode(context: Context, attribute: string, value: Syntax | undefined): boolean {
  if (value?.kind === "function") return true;
  if (value?.kind === "call") return looksLikeCode(context, attribute, value.callee);
  if (value?.kind === "unary") return looksLikeCode(context, attribute, value.value);
  if (value?.kind === "binary") return looksLikeCode(context, attribute, value.left);
  if (value?.kind !== "name" || !/^\p{Lu}/u.test(attribute) || TEXTUAL.test(attribute)) return false;
  if (value.on) return value.on.kind === "this" || looksLikeCode(context, attribute, value.on);
  const { self, table } = context;
  return (
    findLocal(context, value.name) !== undefined ||
    (!!self && findMembers(selfOf(self), value.name, table, self).length > 0)
  );
}

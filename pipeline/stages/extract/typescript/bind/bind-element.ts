import { ts } from "../compiler.js";
import type { Expr, Property } from "../../../../../schemas/expression.ts";
import { meaningOfSymbol } from "../resolve/meaning-of.ts";
import { recordUse } from "./bind-name.ts";
import { type FileBinder, positionOf } from "./file-binder.ts";
import { recordTypes } from "./record-types.ts";

type Jsx = ts.JsxElement | ts.JsxSelfClosingElement | ts.JsxFragment;

/** A fragment is an element whose tag is the empty string. */
export function bindElement(binder: FileBinder, node: Jsx): Expr {
  const opening = ts.isJsxElement(node) ? node.openingElement : ts.isJsxFragment(node) ? undefined : node;
  recordTypes(binder, opening?.typeArguments);
  const element: Expr = {
    kind: "element",
    tag: opening ? bindTag(binder, opening.tagName, "renders") : { kind: "literal", value: "" },
    attributes: opening?.attributes.properties.map((attribute) => bindAttribute(binder, attribute)) ?? [],
    children: ts.isJsxSelfClosingElement(node) ? [] : node.children.flatMap((child) => bindChild(binder, child)),
    ...positionOf(opening?.tagName ?? node, binder.source),
  };
  if (ts.isJsxElement(node)) bindTag(binder, node.closingElement.tagName, "references");
  return element;
}

function bindTag(binder: FileBinder, tag: ts.JsxTagNameExpression, relation: "renders" | "references"): Expr {
  const isPlain = ts.isJsxNamespacedName(tag) || (ts.isIdentifier(tag) && /^[a-z]|-/.test(tag.text));
  if (!isPlain) return binder.expression(tag, relation);
  const value = tag.getText(binder.source);
  // An estate may declare the plain tags itself, in `JSX.IntrinsicElements`.
  const symbol = binder.resolver.memberNames.has(value) ? binder.resolver.checker.getSymbolAtLocation(tag) : undefined;
  const meaning = symbol && meaningOfSymbol(binder.resolver, symbol, "value");
  if (meaning?.kind === "estate") recordUse(binder, tag, value, meaning, "references");
  return { kind: "literal", value };
}

function bindAttribute(binder: FileBinder, node: ts.JsxAttributeLike): Property {
  if (ts.isJsxSpreadAttribute(node)) return { value: binder.expression(node.expression) };
  const [value = { kind: "literal", value: true } as const] = node.initializer
    ? bindChild(binder, node.initializer)
    : [];
  return { name: node.name.getText(binder.source), value };
}

function bindChild(binder: FileBinder, node: ts.JsxChild | ts.JsxAttributeValue): Expr[] {
  if (ts.isJsxText(node)) return [];
  const value = ts.isJsxExpression(node) ? node.expression : node;
  return value ? [binder.expression(value)] : [];
}

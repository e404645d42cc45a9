import { ts } from "ts-morph";
import type { Expr, Property } from "../../../../../schemas/expression.ts";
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
  return isPlain ? { kind: "literal", value: tag.getText(binder.source) } : binder.expression(tag, relation);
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

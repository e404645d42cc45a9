import { ts } from "../compiler.js";
import type { Expr } from "../../../../../schemas/expression.ts";
import type { Relation } from "../../../../../schemas/vocabulary.ts";
import { type FileBinder, positionOf } from "./file-binder.ts";

/** These stand for their first argument. */
const TRANSPARENT = new Set(["value", "unref", "handler", "component", "mapped", "items"]);

/** A call that only rewritten markup makes. */
export function bindScaffolding(binder: FileBinder, node: ts.CallExpression, name: string, relation: Relation): Expr {
  const [first, ...rest] = node.arguments;
  if (!first || name === "instance") return { kind: "other", items: [] };
  const value = binder.expression(first, name === "element" ? "renders" : name === "unref" ? relation : "references");
  const others = rest.map((argument) => binder.expression(argument));
  if (TRANSPARENT.has(name)) return value;
  if (name !== "element") return { kind: "other", items: [value, ...others] };
  const attributes = others[0]?.kind === "object" ? others[0].properties : [];
  const place = ts.isPropertyAccessExpression(first) ? first.name : first;
  return { kind: "element", tag: value, attributes, children: [], ...positionOf(place, binder.source) };
}

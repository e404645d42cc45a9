import { ts } from "../compiler.js";
import type { Expr } from "../../../../../schemas/expression.ts";
import { keyText } from "../symbols/syntax-shapes.ts";
import { bindMember, localOf } from "./bind-name.ts";
import type { FileBinder } from "./file-binder.ts";
import { recordRequire } from "./record-imports.ts";

type Named = ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement;

/** One assignment for each name that a declaration gives a value to. */
export function bindPattern(binder: FileBinder, node: Named, value: Expr): Expr[] {
  const { name } = node;
  if (ts.isIdentifier(name)) {
    // A `var` may be declared twice.
    const first = binder.resolver.checker.getSymbolAtLocation(name)?.declarations?.[0] ?? node;
    return [{ kind: "assign", to: localOf(binder, name.text, first), value }];
  }
  const elements = [...name.elements].filter(ts.isBindingElement).filter((element) => !recordRequire(binder, element));
  const [setup, whole] = elements.length === 1 ? [[], value] : evaluateOnce(binder, name, value);
  return [...setup, ...elements.flatMap((element) => bindPattern(binder, element, partOf(binder, element, whole)))];
}

/** Keeps a value that is read several times in a local of its own, so that its calls appear once. */
export function evaluateOnce(binder: FileBinder, owner: ts.Node, value: Expr): [setup: Expr[], value: Expr] {
  if (isPlain(value)) return [[], value];
  const local: Expr = { kind: "local", name: "", slot: binder.slotOf(owner) };
  return [[{ kind: "assign", to: local, value }], local];
}

function isPlain(value: Expr): boolean {
  return value.kind === "local" || value.kind === "this" || (value.kind === "name" && (!value.on || isPlain(value.on)));
}

/** The part of a value that one element of a pattern takes. A rest element stands for the whole. */
export function partOf(binder: FileBinder, element: ts.BindingElement, on: Expr): Expr {
  if (element.dotDotDotToken) return on;
  const part = readPart(binder, element, on);
  return element.initializer
    ? { kind: "operator", operator: "??", operands: [part, binder.expression(element.initializer)] }
    : part;
}

function readPart(binder: FileBinder, element: ts.BindingElement, on: Expr): Expr {
  const receiver = element.parent;
  if (ts.isArrayBindingPattern(receiver)) {
    return { kind: "index", on, key: { kind: "literal", value: receiver.elements.indexOf(element) } };
  }
  const name = element.propertyName ?? element.name;
  if (ts.isComputedPropertyName(name)) return { kind: "index", on, key: binder.expression(name.expression) };
  return bindMember(binder, { receiver, on, name, text: keyText(name) ?? "" }, "references");
}

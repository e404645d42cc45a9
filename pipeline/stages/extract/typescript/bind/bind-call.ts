import { ts } from "../compiler.js";
import type { Expr } from "../../../../../schemas/expression.ts";
import { baseClassOf, findConstructor } from "../resolve/find-constructor.ts";
import { namedType, typeArguments } from "../resolve/type-ref.ts";
import { lastName, requiredBy, unwrap } from "../symbols/syntax-shapes.ts";
import { bindModule, recordUse } from "./bind-name.ts";
import { type FileBinder, positionOf } from "./file-binder.ts";
import { recordTypes } from "./record-types.ts";

const INDIRECT_CALLS = new Set(["call", "apply"]);

export function bindCall(binder: FileBinder, node: ts.CallExpression): Expr {
  const [first] = node.arguments;
  const isImport = node.expression.kind === ts.SyntaxKind.ImportKeyword;
  const specifier = isImport && first && ts.isStringLiteralLike(first) ? first : requiredBy(node);
  if (specifier) return bindModule(binder, specifier);

  recordTypes(binder, node.typeArguments);
  const callee = bindCallee(binder, node.expression);
  const args = node.arguments.map((argument) => binder.expression(argument));
  if (!node.typeArguments || callee.kind !== "name") return { kind: "call", callee, args };
  return { kind: "call", callee: { ...callee, typeArgs: typeArguments(binder.resolver, node.typeArguments) }, args };
}

function bindCallee(binder: FileBinder, node: ts.Expression): Expr {
  if (node.kind === ts.SyntaxKind.SuperKeyword) return bindBaseConstructor(binder, node);
  if (node.kind === ts.SyntaxKind.ImportKeyword) {
    return { kind: "name", name: "import", library: "global", ...positionOf(node, binder.source) };
  }
  // `f.call(x)` calls f. A name keeps the relation that it is first recorded with.
  if (ts.isPropertyAccessExpression(node) && INDIRECT_CALLS.has(node.name.text) && lastName(node.expression)) {
    const type = binder.resolver.checker.getTypeAtLocation(node.expression).getNonNullableType();
    if (type.getCallSignatures().length > 0) binder.expression(node.expression, "calls");
  }
  return binder.expression(node, "calls");
}

function bindBaseConstructor(binder: FileBinder, node: ts.Expression): Expr {
  const owner = ts.findAncestor(node, ts.isClassLike);
  const base = owner && baseClassOf(owner);
  const target = base && findConstructor(binder.resolver, base.expression);
  const onType = base && namedType(binder.resolver, base.expression, base.typeArguments, "value");
  if (target) recordUse(binder, node, "super", { kind: "estate", symbols: [target] }, "calls");
  return {
    kind: "name",
    name: "constructor",
    on: { kind: "base" },
    ...(onType && { onType }),
    ...(target && { target: target.id }),
    ...positionOf(node, binder.source),
  };
}

export function bindNew(binder: FileBinder, node: ts.NewExpression): Expr {
  const name = unwrap(node.expression);
  recordTypes(binder, node.typeArguments);
  const callee = binder.expression(node.expression, "constructs");
  const args = (node.arguments ?? []).map((argument) => binder.expression(argument));
  const type = namedType(binder.resolver, name, node.typeArguments, "value");
  if (!type) return { kind: "other", items: [callee, ...args] };
  const target = findConstructor(binder.resolver, name);
  return {
    kind: "new",
    type,
    args,
    ...(target && { target: target.id }),
    ...positionOf(lastName(name) ?? name, binder.source),
  };
}

import { ts } from "../compiler.js";
import type { Attribute, DeclaredParameter } from "../../../../../schemas/bound.ts";
import type { Expr, FunctionExpr } from "../../../../../schemas/expression.ts";
import { declaredType, namedType } from "../resolve/type-ref.ts";
import { lastName } from "../symbols/syntax-shapes.ts";
import { localOf, nameOfSymbol } from "./bind-name.ts";
import { bindPattern } from "./bind-pattern.ts";
import { block, type FileBinder, NOTHING, positionAt, positionOf } from "./file-binder.ts";
import { recordTypes } from "./record-types.ts";

interface BoundFunction {
  readonly parameters: readonly DeclaredParameter[];
  readonly body: Expr | undefined;
}

export function bindFunction(binder: FileBinder, node: ts.SignatureDeclaration): BoundFunction {
  recordTypes(binder, [...(node.typeParameters ?? []), ...node.parameters.map(({ type }) => type), node.type]);
  const declared = node.parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this");
  const parameters = declared.map((parameter) => bindParameter(binder, parameter));
  const code = "body" in node ? node.body : undefined;
  if (!code) return { parameters, body: undefined };
  const prologue = declared.flatMap((parameter) => unpack(binder, parameter));
  const body: Expr = ts.isBlock(code) ? binder.statement(code) : { kind: "return", value: binder.expression(code) };
  return { parameters, body: prologue.length > 0 ? block([...prologue, body]) : body };
}

/** A function in an expression: a name if it is a symbol, which is bound on its own. */
export function bindLambda(binder: FileBinder, node: ts.SignatureDeclaration): Expr {
  const { source, table } = binder;
  const symbol = table.byNode.get(node);
  if (symbol) return nameOfSymbol(binder, symbol);
  const { parameters, body = NOTHING } = bindFunction(binder, node);
  const place = { ...positionOf(node, source), end: positionAt(node.end, source) };
  return { kind: "function", parameters, body, ...place } satisfies FunctionExpr;
}

function bindParameter(binder: FileBinder, node: ts.ParameterDeclaration): DeclaredParameter {
  const type = declaredType(binder.resolver, node);
  const attributes = bindDecorators(binder, node);
  return {
    name: ts.isIdentifier(node.name) ? node.name.text : "",
    slot: binder.slotOf(node),
    ...(type && { type }),
    ...(node.initializer && { default: binder.expression(node.initializer) }),
    ...(node.dotDotDotToken && { rest: true }),
    ...(attributes.length > 0 && { attributes }),
  };
}

/** What a parameter does before the body starts: fill a pattern's names, or a property. */
function unpack(binder: FileBinder, node: ts.ParameterDeclaration): Expr[] {
  if (!ts.isIdentifier(node.name)) return bindPattern(binder, node, localOf(binder, "", node));
  const field = binder.table.byNode.get(node);
  if (!field) return [];
  const type = declaredType(binder.resolver, node);
  const to: Expr = { ...nameOfSymbol(binder, field), on: { kind: "this" }, ...(type && { type }) };
  return [{ kind: "assign", to, value: localOf(binder, field.name, node) }];
}

export function bindDecorators(binder: FileBinder, node: ts.Node): Attribute[] {
  const decorators = ts.canHaveDecorators(node) ? (ts.getDecorators(node) ?? []) : [];
  return decorators.map(({ expression }) => {
    const callee = ts.isCallExpression(expression) ? expression.expression : expression;
    const bound = binder.expression(expression, "calls");
    return {
      type: namedType(binder.resolver, callee, undefined, "value") ?? { name: "" },
      args: bound.kind === "call" ? bound.args : [],
      ...positionOf(lastName(callee) ?? callee, binder.source),
    };
  });
}

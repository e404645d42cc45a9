import { ts } from "../compiler.js";
import type { Resolver } from "./create-resolver.ts";

const { SyntaxKind } = ts;
/** In these a name can only be a value in scope, which saves the checker asking what else it could be. */
const HOLD_VALUES = new Set([
  SyntaxKind.CallExpression,
  SyntaxKind.NewExpression,
  SyntaxKind.BinaryExpression,
  SyntaxKind.PrefixUnaryExpression,
  SyntaxKind.ConditionalExpression,
  SyntaxKind.ElementAccessExpression,
  SyntaxKind.ArrayLiteralExpression,
  SyntaxKind.AwaitExpression,
  SyntaxKind.TemplateSpan,
  SyntaxKind.PropertyAssignment,
  SyntaxKind.VariableDeclaration,
  SyntaxKind.ExpressionStatement,
  SyntaxKind.ReturnStatement,
  SyntaxKind.IfStatement,
]);

/** Most names are asked about two or three times: for their use, their type and their import. */
export function symbolNamed({ checker, symbols }: Resolver, node: ts.Identifier): ts.Symbol | undefined {
  if (!symbols.has(node)) symbols.set(node, lookUp(checker, node));
  return symbols.get(node);
}

function lookUp(checker: ts.TypeChecker, node: ts.Identifier): ts.Symbol | undefined {
  let holder = node.parent;
  const isKey = "name" in holder && holder.name === node;
  while (ts.isPropertyAccessExpression(holder)) holder = holder.parent;
  const isValue = !isKey && HOLD_VALUES.has(holder.kind) && !(node.flags & ts.NodeFlags.JavaScriptFile);
  if (!isValue) return checker.getSymbolAtLocation(node);
  const symbol = checker.resolveName(node.text, node, ts.SymbolFlags.Value, false);
  return symbol && checker.getMergedSymbol(symbol);
}

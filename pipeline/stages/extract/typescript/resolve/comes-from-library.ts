import { ts } from "../compiler.js";
import { isAssignment, isTransparent, lastName } from "../symbols/syntax-shapes.ts";
import type { Resolver } from "./create-resolver.ts";
import { declarationOf, meaningOfIdentifier } from "./meaning-of.ts";
import { declaredType, typeRefOf } from "./type-ref.ts";

const MAX_STEPS = 64;

/** Whether an untyped value is a library's, so that its members are none of the estate's. */
export function comesFromLibrary(resolver: Resolver, start: ts.Node): boolean {
  let node: ts.Node | undefined = start;
  for (let steps = 0; node && steps < MAX_STEPS; steps++) {
    const written = ts.isAssertionExpression(node) ? typeRefOf(resolver, node.type) : declaredType(resolver, node);
    if (written?.library !== undefined) return true;
    if (ts.isIdentifier(node)) {
      const meaning = meaningOfIdentifier(resolver, node, "value");
      // The standard library is typed, so what it leaves untyped (`JSON.parse`) may well be the estate's.
      if (meaning.kind === "external") return Boolean(meaning.import ?? meaning.isUndeclared);
      node = declarationOf(meaning);
    } else node = sourceOf(resolver, node);
  }
  return false;
}

function sourceOf({ checker, memberNames }: Resolver, node: ts.Node): ts.Node | undefined {
  if (ts.isPropertyAccessExpression(node)) {
    const symbol = memberNames.has(lastName(node)?.text ?? "") ? checker.getSymbolAtLocation(node) : undefined;
    return symbol?.valueDeclaration ?? node.expression;
  }
  if (isTransparent(node) || ts.isCallExpression(node) || ts.isNewExpression(node)) return node.expression;
  if (ts.isElementAccessExpression(node) || ts.isExportAssignment(node)) return node.expression;
  if (isAssignment(node)) return node.right;
  if (ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node) || ts.isBindingElement(node))
    return node.parent;
  return (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) && !node.type
    ? node.initializer
    : undefined;
}

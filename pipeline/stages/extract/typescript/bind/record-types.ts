import { ts } from "../compiler.js";
import type { Relation } from "../../../../../schemas/vocabulary.ts";
import { meaningOfSymbol, type Side } from "../resolve/meaning-of.ts";
import { meaningOfPath } from "../resolve/type-ref.ts";
import { lastName } from "../symbols/syntax-shapes.ts";
import { recordUse } from "./bind-name.ts";
import type { FileBinder } from "./file-binder.ts";

/** Records the names in type positions, which leave nothing in a body. */
export function recordTypes(binder: FileBinder, nodes: readonly (ts.Node | undefined)[] | undefined): void {
  for (const node of nodes ?? []) if (node) visit(binder, node);
}

function visit(binder: FileBinder, node: ts.Node): void {
  const owner = binder.table.byNode.get(node);
  if (owner && owner.id !== binder.from) return;
  if (ts.isTypeReferenceNode(node) && !ts.isConstTypeReference(node)) recordPath(binder, node.typeName, "type");
  else if (ts.isTypeQueryNode(node)) recordPath(binder, node.exprName, "value");
  else if (ts.isExpressionWithTypeArguments(node)) recordPath(binder, node.expression, "type");
  else if (ts.isComputedPropertyName(node)) recordPath(binder, node.expression, "value");
  else if (ts.isImportTypeNode(node) && node.qualifier)
    recordImported(binder, node.qualifier, node.isTypeOf ? "value" : "type");
  ts.forEachChild(node, (child) => visit(binder, child));
}

export function recordPath(binder: FileBinder, node: ts.Node, side: Side, relation: Relation = "references"): void {
  const name = lastName(node);
  if (!name || name.text === "this" || name.text === "") return;
  if (ts.isQualifiedName(node)) recordPath(binder, node.left, side);
  else if (ts.isPropertyAccessExpression(node)) recordPath(binder, node.expression, side);
  const meaning = meaningOfPath(binder.resolver, node, side);
  const isNoise = meaning.kind === "unresolved" && !binder.resolver.declaredNames.has(name.text);
  recordUse(binder, name, name.text, isNoise ? { kind: "external" } : meaning, relation);
}

function recordImported(binder: FileBinder, node: ts.EntityName, side: Side): void {
  if (ts.isQualifiedName(node)) recordImported(binder, node.left, side);
  const name = ts.isQualifiedName(node) ? node.right : node;
  const symbol = binder.resolver.checker.getSymbolAtLocation(name);
  const meaning = symbol ? meaningOfSymbol(binder.resolver, symbol, side) : ({ kind: "external" } as const);
  recordUse(binder, name, name.text, meaning, "references");
}

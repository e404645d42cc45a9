import { ts } from "../compiler.js";
import { indexTemplate } from "./index-template.ts";
import type { ScriptSymbol, SymbolTable } from "./symbol-table.ts";
import {
  commonJsExport,
  dottedNames,
  functionIn,
  hasModifier,
  isAssignment,
  isJavaScript,
  isTransparent,
  keyText,
  lastName,
  unwrap,
} from "./syntax-shapes.ts";

/** Where an object literal stands, which gives its methods their names. */
interface Place {
  readonly parent: ScriptSymbol;
  readonly path: readonly string[];
  readonly mark?: "return" | "object";
}

/** Finds the named functions, classes and object methods below a node. */
export function indexInside(table: SymbolTable, node: ts.Node, parent: ScriptSymbol): void {
  ts.forEachChild(node, (child) => {
    if (ts.isArrowFunction(node) && child === node.body && !ts.isBlock(node.body))
      indexReturned(table, node.body, parent);
    else indexNode(table, child, parent);
  });
}

function indexNode(table: SymbolTable, node: ts.Node, parent: ScriptSymbol): void {
  if (ts.isTypeNode(node) || indexTemplate(table, node)) return;
  if (ts.isFunctionDeclaration(node) && node.name && node.body) {
    const draft = { name: node.name.text, parent, node, nameNode: node.name, fn: node, inline: true };
    indexInside(table, node, table.addUnique({ kind: "function", ...draft }) ?? parent);
  } else if (ts.isClassDeclaration(node) && node.name) {
    const symbol = table.addUnique({
      kind: "class",
      name: node.name.text,
      parent,
      node,
      nameNode: node.name,
      inline: true,
    });
    if (symbol) indexMembers(table, node, symbol);
    else indexInside(table, node, parent);
  } else if (ts.isVariableDeclaration(node) && ts.isIdentifier(node.name) && node.initializer) {
    indexLocal(table, node, node.name.text, node.initializer, parent);
  } else if (ts.isReturnStatement(node) && node.expression) {
    indexReturned(table, node.expression, parent);
  } else indexInside(table, node, parent);
}

function indexLocal(
  table: SymbolTable,
  node: ts.VariableDeclaration,
  name: string,
  value: ts.Expression,
  parent: ScriptSymbol,
): void {
  // A `let` is there to be given another value.
  if (node.parent.flags & ts.NodeFlags.Let) return indexNode(table, value, parent);
  const fn = functionIn(value);
  if (fn) {
    const symbol = table.addUnique({ kind: "function", name, parent, node, nameNode: node.name, fn, inline: true });
    indexInside(table, fn, symbol ?? parent);
  } else if (ts.isObjectLiteralExpression(unwrap(value))) indexValue(table, value, { parent, path: [name] });
  else indexNode(table, value, parent);
}

/** What an anonymous callback returns has no name to go by. */
function indexReturned(table: SymbolTable, value: ts.Expression, parent: ScriptSymbol): void {
  const fn = ts.isObjectLiteralExpression(unwrap(value)) ? ts.findAncestor(value, ts.isFunctionLike) : undefined;
  const isNamed = fn && (table.byNode.has(fn) || parent.kind === "variable");
  if (isNamed) indexValue(table, value, { parent, path: [], mark: "return" });
  else indexNode(table, value, parent);
}

/** Names the methods of the object literals in a value. Those in arrays stay inline: only a counter could name them. */
export function indexValue(table: SymbolTable, node: ts.Expression, place: Place): void {
  if (isTransparent(node)) return indexValue(table, node.expression, place);
  if (ts.isObjectLiteralExpression(node)) {
    for (const property of node.properties) indexProperty(table, property, place);
  } else if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && !ts.findAncestor(node, ts.isFunctionLike)) {
    for (const part of [node.expression, ...(node.arguments ?? [])]) indexValue(table, part, place);
  } else indexNode(table, node, place.parent);
}

function indexProperty(table: SymbolTable, node: ts.ObjectLiteralElementLike, place: Place): void {
  const name = keyText(node.name) ?? computedName(node.name);
  const value = ts.isPropertyAssignment(node) ? node.initializer : undefined;
  const fn = ts.isMethodDeclaration(node) || ts.isAccessor(node) ? node : functionIn(value);
  // Markup renders what a lazy import in `components` gives, and never calls its function.
  if (name === undefined || (name === "components" && place.parent.kind === "component"))
    return indexInside(table, node, place.parent);
  if (fn) {
    const kind = ts.isAccessor(node) ? "property" : "method";
    const draft = { ...place, kind, name, node, nameNode: node.name, fn, inline: true } as const;
    const symbol = ts.isAccessor(node) ? joinAccessor(table, node, table.find(draft)) : undefined;
    indexInside(table, fn, symbol ?? table.addUnique(draft) ?? place.parent);
  } else if (value && !lastName(value) && commonJsExport(node.parent.parent) === "default") {
    // `const { URL } = require("./settings")` needs a declaration to land on.
    const symbol = table.addUnique({ ...place, kind: "property", name, node, nameNode: node.name, initializer: value });
    indexValue(table, value, { parent: symbol ?? place.parent, path: [] });
  } else if (value && !lastName(value)) indexValue(table, value, { ...place, path: [...place.path, name] });
  else table.aliases.add(name);
}

function joinAccessor(
  table: SymbolTable,
  node: ts.AccessorDeclaration,
  other?: ScriptSymbol,
): ScriptSymbol | undefined {
  if (other?.node.parent !== node.parent) return undefined;
  other.functions.push(node);
  table.byNode.set(node, other);
  return other;
}

export function indexMembers(table: SymbolTable, type: ts.Node, parent: ScriptSymbol): void {
  const members = membersOf(type);
  for (const member of members) indexMember(table, member, parent);
  for (const constructor of members.filter(ts.isConstructorDeclaration)) {
    for (const node of constructor.parameters) {
      if (!ts.isParameterPropertyDeclaration(node, constructor)) continue;
      table.addUnique({ kind: "field", name: node.name.text, parent, node, nameNode: node.name, inline: true });
    }
    const declared = new Set(members.map((member) => keyText(member.name)));
    if (constructor.body && isJavaScript(type.getSourceFile()))
      indexAssigned(table, constructor.body, parent, declared);
  }
}

function membersOf(node: ts.Node): readonly (ts.ClassElement | ts.TypeElement | ts.EnumMember)[] {
  if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node)) return node.members;
  if (ts.isTypeLiteralNode(node)) return node.members;
  if (ts.isTypeAliasDeclaration(node)) return membersOf(node.type);
  return ts.isIntersectionTypeNode(node) ? node.types.flatMap(membersOf) : [];
}

function indexMember(table: SymbolTable, node: ts.NamedDeclaration, parent: ScriptSymbol): void {
  const name = ts.isConstructorDeclaration(node) ? "constructor" : (keyText(node.name) ?? computedName(node.name));
  if (name === undefined) return indexInside(table, node, parent);
  const initializer = ts.isPropertyDeclaration(node) || ts.isEnumMember(node) ? node.initializer : undefined;
  const fn = ts.isFunctionLike(node) ? node : functionIn(initializer);
  const mark = hasModifier(node, ts.SyntaxKind.StaticKeyword) ? "static" : undefined;
  const nameNode = node.name ?? node.getChildren().find((child) => child.kind === ts.SyntaxKind.ConstructorKeyword);
  const draft = { kind: kindOfMember(node, fn), name, parent, node, nameNode, mark, fn, initializer } as const;
  const symbol = (ts.isAccessor(node) ? joinAccessor(table, node, table.find(draft)) : undefined) ?? table.add(draft);
  if (fn) indexInside(table, fn, symbol);
  else if (initializer) indexValue(table, initializer, { parent: symbol, path: [] });
}

function computedName(name: ts.Node | undefined): string | undefined {
  const names = name && ts.isComputedPropertyName(name) ? dottedNames(name.expression) : undefined;
  return names && `[${names.join(".")}]`;
}

function kindOfMember(node: ts.Node, fn: ts.Node | undefined): ScriptSymbol["kind"] {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  if (ts.isEnumMember(node)) return "enum_member";
  if (ts.isAccessor(node) || ts.isPropertySignature(node)) return "property";
  return fn ? "method" : "field";
}

/** In JavaScript, a constructor declares members by assigning them. */
function indexAssigned(
  table: SymbolTable,
  node: ts.Node,
  parent: ScriptSymbol,
  declared: Set<string | undefined>,
): void {
  if (ts.isFunctionLike(node) || ts.isClassLike(node)) return;
  const [receiver, name, deeper] = (isAssignment(node) && dottedNames(node.left)) || [];
  if (isAssignment(node) && receiver === "this" && name !== undefined && !deeper && !declared.has(name)) {
    declared.add(name);
    const fn = functionIn(node.right);
    const kind = fn ? "method" : "field";
    table.byNode.set(
      node.left,
      table.add({ kind, name, parent, node, nameNode: lastName(node.left), fn, inline: true }),
    );
  }
  ts.forEachChild(node, (child) => indexAssigned(table, child, parent, declared));
}

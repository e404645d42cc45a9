import { ts } from "../compiler.js";
import type { TypeRef } from "../../../../../schemas/expression.ts";
import { keyOf, libraryOf } from "../program/virtual-paths.ts";
import { symbolAt } from "../symbols/index-symbols.ts";
import { isAssignment, isTransparent, lastName } from "../symbols/syntax-shapes.ts";
import type { Resolver } from "./create-resolver.ts";
import { type Meaning, meaningOfIdentifier, meaningOfSymbol, type Side } from "./meaning-of.ts";

const UNKNOWN: TypeRef = { name: "unknown" };
const MAX_ARGUMENT_DEPTH = 2;
const FALLBACKS = new Set([
  ts.SyntaxKind.BarBarToken,
  ts.SyntaxKind.QuestionQuestionToken,
  ts.SyntaxKind.QuestionQuestionEqualsToken,
]);
const KEYWORDS = new Map([
  [ts.SyntaxKind.StringKeyword, "string"],
  [ts.SyntaxKind.NumberKeyword, "number"],
  [ts.SyntaxKind.BooleanKeyword, "boolean"],
  [ts.SyntaxKind.VoidKeyword, "void"],
]);

/** A type as written. Unions, functions and anonymous shapes have no name, and so no reference. */
export function typeRefOf(resolver: Resolver, node: ts.TypeNode | undefined): TypeRef | undefined {
  if (!node) return undefined;
  if (ts.isTypeReferenceNode(node)) return namedType(resolver, node.typeName, node.typeArguments, "type");
  if (ts.isArrayTypeNode(node)) {
    return { name: "Array", library: "global", args: typeArguments(resolver, [node.elementType]) };
  }
  if (ts.isParenthesizedTypeNode(node)) return typeRefOf(resolver, node.type);
  if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.ReadonlyKeyword)
    return typeRefOf(resolver, node.type);
  if (ts.isUnionTypeNode(node)) {
    const present = node.types.filter((type) => !/^(?:null|undefined)$/.test(type.getText()));
    return present.length === 1 ? typeRefOf(resolver, present[0]) : undefined;
  }
  const name = KEYWORDS.get(node.kind);
  return name === undefined ? undefined : { name };
}

export function typeArguments(resolver: Resolver, nodes: readonly ts.TypeNode[]): TypeRef[] {
  return nodes.map((node) => typeRefOf(resolver, node) ?? UNKNOWN);
}

/** The type that `A` or `a.B` names, in a type, after `new` or `extends`, or as a decorator. */
export function namedType(
  resolver: Resolver,
  node: ts.Node,
  args: readonly ts.TypeNode[] | undefined,
  side: Side,
): TypeRef | undefined {
  const written = lastName(node)?.text;
  if (written === undefined || ts.isConstTypeReference(node.parent)) return undefined;
  const meaning = meaningOfPath(resolver, node, side);
  const rest = args?.length ? { args: typeArguments(resolver, args) } : {};
  if (meaning.kind === "estate") {
    const [{ name, id }] = meaning.symbols;
    const library = meaning.import && { library: meaning.import.specifier };
    return { name: name === "default" ? written : name, symbol: id, ...library, ...rest };
  }
  if (meaning.kind === "external") {
    const { specifier = "global", name = written } = meaning.import ?? {};
    return { name: name === "default" || name === "*" ? written : name, library: specifier, ...rest };
  }
  const isParameter = meaning.kind === "local" && ts.isTypeParameterDeclaration(meaning.declaration);
  return isParameter ? { name: written, parameter: true } : { name: written, ...rest };
}

/** For a dotted name that runs through modules and namespaces. */
export function meaningOfPath(resolver: Resolver, node: ts.Node, side: Side): Meaning {
  if (ts.isIdentifier(node)) return meaningOfIdentifier(resolver, node, side);
  const left = ts.isQualifiedName(node) ? node.left : ts.isPropertyAccessExpression(node) ? node.expression : undefined;
  const outer = left && lastName(left) ? meaningOfPath(resolver, left, side) : undefined;
  if (outer?.kind === "external" && outer.import) {
    return { kind: "external", import: { specifier: outer.import.specifier, name: lastName(node)?.text ?? "*" } };
  }
  const symbol = resolver.checker.getSymbolAtLocation(node);
  if (symbol?.declarations?.length) return meaningOfSymbol(resolver, symbol, side);
  return outer?.kind === "external" ? outer : { kind: "unresolved", reason: "member_not_found" };
}

/** The type of a value where its declaration shows it, which also works for libraries that the checker cannot see. */
export function declaredType(resolver: Resolver, node: ts.Node | undefined): TypeRef | undefined {
  if (!node) return undefined;
  if (!resolver.declaredTypes.has(node)) resolver.declaredTypes.set(node, readDeclaredType(resolver, node));
  return resolver.declaredTypes.get(node);
}

function readDeclaredType(resolver: Resolver, node: ts.Node): TypeRef | undefined {
  if (ts.isPropertySignature(node) || ts.isGetAccessor(node)) return typeRefOf(resolver, node.type);
  if (isAssignment(node)) return evidentType(resolver, node.right);
  if (ts.isExportAssignment(node)) return evidentType(resolver, node.expression);
  if (!ts.isVariableDeclaration(node) && !ts.isParameter(node) && !ts.isPropertyDeclaration(node)) return undefined;
  return node.type ? typeRefOf(resolver, node.type) : node.initializer && evidentType(resolver, node.initializer);
}

/** The type that an expression spells out: a cast, a construction or an injection. */
export function evidentType(resolver: Resolver, node: ts.Expression): TypeRef | undefined {
  if (ts.isAssertionExpression(node)) return typeRefOf(resolver, node.type);
  if (isTransparent(node)) return evidentType(resolver, node.expression);
  if (ts.isConditionalExpression(node)) return eitherType(resolver, node.whenTrue, node.whenFalse);
  if (ts.isBinaryExpression(node) && FALLBACKS.has(node.operatorToken.kind))
    return eitherType(resolver, node.left, node.right);
  if (ts.isNewExpression(node)) {
    const type = namedType(resolver, node.expression, node.typeArguments, "value");
    return (type?.symbol ?? type?.library) === undefined ? undefined : type;
  }
  if (!ts.isCallExpression(node) || lastName(node.expression)?.text !== "inject" || !node.arguments[0])
    return undefined;
  const callee = meaningOfPath(resolver, node.expression, "value");
  if (callee.kind !== "external" || callee.import?.specifier !== "@angular/core") return undefined;
  if (node.typeArguments) return typeRefOf(resolver, node.typeArguments[0]);
  const token = namedType(resolver, node.arguments[0], undefined, "value");
  return token?.symbol?.endsWith("#") || token?.library
    ? token
    : checkedType(resolver, resolver.checker.getTypeAtLocation(node));
}

/** `cached ?? new Client()` is a Client. */
function eitherType(resolver: Resolver, left: ts.Expression, right: ts.Expression): TypeRef | undefined {
  const [a, b] = [evidentType(resolver, left), evidentType(resolver, right)];
  return a && b && a.name !== b.name ? undefined : (a ?? b);
}

/** A type that the checker worked out, if it has a name. */
export function checkedType(resolver: Resolver, type: ts.Type): TypeRef | undefined {
  const { checkedTypes } = resolver;
  if (!checkedTypes.has(type)) checkedTypes.set(type, describeType(resolver, type, MAX_ARGUMENT_DEPTH));
  return checkedTypes.get(type);
}

/** The same without its type arguments. */
export function bareType(resolver: Resolver, type: ts.Type): TypeRef | undefined {
  return describeType(resolver, type, 0);
}

function describeType(resolver: Resolver, type: ts.Type, depth: number): TypeRef | undefined {
  const declarations = (type.getSymbol()?.declarations ?? []).filter(isNamedType);
  const declaration = declarations[0] ?? type.aliasSymbol?.declarations?.[0];
  if (!declaration) return type.flags & ts.TypeFlags.StringLike ? { name: "string" } : undefined;
  const name = ts.getNameOfDeclaration(declaration)?.getText() ?? "default";
  if (ts.isTypeParameterDeclaration(declaration)) return { name, parameter: true };
  const source = declaration.getSourceFile();
  const symbol = symbolAt(declaration);
  if (!symbol && keyOf(source) !== undefined) return undefined;
  const types = depth > 0 ? argumentsOf(resolver.checker, type) : [];
  const args = types.length > 0 && { args: types.map((it) => describeType(resolver, it, depth - 1) ?? UNKNOWN) };
  return symbol ? { name: symbol.name, symbol: symbol.id, ...args } : { name, library: libraryOf(source), ...args };
}

function isNamedType(node: ts.Node): boolean {
  return (
    ts.isClassLike(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    ts.isTypeParameterDeclaration(node)
  );
}

export function argumentsOf(checker: ts.TypeChecker, type: ts.Type): readonly ts.Type[] {
  if (!isReference(type)) return type.aliasTypeArguments ?? [];
  // The checker appends the type of `this`.
  return checker.getTypeArguments(type).slice(0, type.target.typeParameters?.length ?? 0);
}

export function isReference(type: ts.Type): type is ts.TypeReference {
  return (
    (type.flags & ts.TypeFlags.Object) !== 0 &&
    "target" in type &&
    "objectFlags" in type &&
    (Number(type.objectFlags) & ts.ObjectFlags.Reference) !== 0
  );
}

import { ts } from "../compiler.js";
import { hasModifier, lastName } from "../symbols/syntax-shapes.ts";
import type { QuickType, Resolver } from "./create-resolver.ts";
import { agreedType, callbackParameter, fittingSignatures, settled } from "./signature-types.ts";
import { symbolNamed } from "./symbol-named.ts";

const GUARD =
  / instanceof\b(?<=([\w$]+)\s+instanceof)|\b(?:is|assert|has)\w*\(\s*(?:[\w$]+[?!]?\.)*([\w$]+)\s*[,)]|\.(?:is|assert|has)(?<=([\w$]+)\??\.\w+)\w*\(\)/g;
const guardedNames = new WeakMap<ts.SourceFile, ReadonlySet<string | undefined>>();

/**
 * An expression's type, where declarations show it. This spares the checker's dearest work: choosing an overload,
 * inferring its type arguments, and following the flow of control. Undefined leaves the question to the checker.
 */
function quickType(resolver: Resolver, node: ts.Node): QuickType | undefined {
  const { quickTypes } = resolver;
  if (quickTypes.has(node)) return quickTypes.get(node);
  // A declaration may depend on itself.
  quickTypes.set(node, undefined);
  // In JavaScript, comments and assignments give types too.
  const found = node.flags & ts.NodeFlags.JavaScriptFile ? undefined : readType(resolver, node);
  quickTypes.set(node, found);
  return found;
}

/** Without `null` and `undefined`. */
export function typeOf(resolver: Resolver, node: ts.Node): QuickType {
  const quick = quickType(resolver, node);
  if (quick) return quick;
  const { checker } = resolver;
  const checked = { type: checker.getNonNullableType(checker.getTypeAtLocation(node)), isOpen: false };
  resolver.quickTypes.set(node, checked);
  return checked;
}

function readType(resolver: Resolver, node: ts.Node): QuickType | undefined {
  const { checker } = resolver;
  if (ts.isIdentifier(node)) return mayBeNarrowed(node) ? undefined : typeOfName(resolver, node);
  if (node.kind === ts.SyntaxKind.ThisKeyword) return typeOfThis(resolver, node);
  if (ts.isPropertyAccessExpression(node)) {
    if (mayBeNarrowed(node)) return undefined;
    const { type, isOpen } = typeOf(resolver, node.expression);
    const member = checker.getPropertyOfType(checker.getApparentType(type), node.name.text);
    return member && settled(checker, checker.getTypeOfSymbol(member), isOpen);
  }
  if (ts.isCallExpression(node)) {
    return throughCallee(resolver, node, (signature) => [signature.getReturnType()]);
  }
  if (ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node)) return quickType(resolver, node.expression);
  if (ts.isAwaitExpression(node)) {
    const inner = node.expression;
    const awaited = (type: ts.Type): ts.Type => checker.getAwaitedType(type) ?? type;
    if (ts.isCallExpression(inner)) return throughCallee(resolver, inner, (it) => [awaited(it.getReturnType())]);
  }
  if (ts.isVariableDeclaration(node) && node.initializer && !node.type) {
    const value = quickType(resolver, node.initializer);
    return value && value.type.flags & ts.TypeFlags.Object ? value : undefined;
  }
  return ts.isParameter(node) ? typeOfCallbackParameter(resolver, node) : undefined;
}

/** It is the same in all of a class's instance members, so the checker is asked once. */
function typeOfThis(resolver: Resolver, node: ts.Node): QuickType | undefined {
  const { checker, thisTypes } = resolver;
  const member = ts.findAncestor(
    node,
    (it) => ts.isClassElement(it) || (ts.isFunctionLike(it) && !ts.isArrowFunction(it)),
  );
  if (!member || mayBeNarrowed(node)) return undefined;
  let known = thisTypes.get(member);
  if (known) return known;
  const holder = isOfInstance(member) ? member.parent : member;
  known = thisTypes.get(holder) ?? { type: checker.getNonNullableType(checker.getTypeAtLocation(node)), isOpen: false };
  thisTypes.set(member, known).set(holder, known);
  return known;
}

function isOfInstance(member: ts.Node): boolean {
  if (!ts.isClassLike(member.parent) || hasModifier(member, ts.SyntaxKind.StaticKeyword)) return false;
  return ts.isFunctionLike(member) && member.parameters[0]?.name.getText() !== "this";
}

function typeOfName(resolver: Resolver, node: ts.Identifier): QuickType | undefined {
  const { checker } = resolver;
  const symbol = symbolNamed(resolver, node);
  const declaration = symbol?.valueDeclaration;
  if (!symbol || !declaration) return undefined;
  return quickType(resolver, declaration) ?? settled(checker, checker.getTypeOfSymbol(symbol), false);
}

function typeOfCallbackParameter(resolver: Resolver, node: ts.ParameterDeclaration): QuickType | undefined {
  const callback = node.parent;
  const call = callback.parent;
  if (node.type || node.initializer || node.dotDotDotToken) return undefined;
  if (!ts.isArrowFunction(callback) || !ts.isCallExpression(call)) return undefined;
  const [argument, position] = [call.arguments.indexOf(callback), callback.parameters.indexOf(node)];
  return throughCallee(resolver, call, (signature) => callbackParameter(signature, argument, position));
}

/** What every signature that the call could mean says alike. */
function throughCallee(
  resolver: Resolver,
  call: ts.CallExpression,
  typesOf: (signature: ts.Signature) => readonly ts.Type[],
): QuickType | undefined {
  if (!lastName(call.expression) || call.arguments.some(ts.isSpreadElement)) return undefined;
  const { checker } = resolver;
  const callee = typeOf(resolver, call.expression);
  if (callee.type.flags & ts.TypeFlags.Any) return { type: checker.getAnyType(), isOpen: false };
  const signatures = fittingSignatures(callee.type, call.arguments.length);
  const isGeneric = signatures.some(({ typeParameters }) => typeParameters);
  // Type arguments that are written are cheap to apply, and say what the call is about.
  if (isGeneric && call.typeArguments) return undefined;
  return agreedType(checker, signatures.flatMap(typesOf), isGeneric || callee.isOpen);
}

/** Whether the file tests the type of something with this name, which may then be of a subtype. */
function mayBeNarrowed(node: ts.Node): boolean {
  const source = node.getSourceFile();
  let names = guardedNames.get(source);
  if (!names) {
    guardedNames.set(
      source,
      (names = new Set(Array.from(source.text.matchAll(GUARD), (it) => it[1] ?? it[2] ?? it[3]))),
    );
  }
  return names.has(node.kind === ts.SyntaxKind.ThisKeyword ? "this" : lastName(node)?.text);
}

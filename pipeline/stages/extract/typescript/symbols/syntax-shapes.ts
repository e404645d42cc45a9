import { ts } from "../compiler.js";

type FunctionValue = ts.ArrowFunction | ts.FunctionExpression;
type Transparent =
  | ts.ParenthesizedExpression
  | ts.AssertionExpression
  | ts.SatisfiesExpression
  | ts.NonNullExpression
  | ts.AwaitExpression
  | ts.ExpressionWithTypeArguments;

/** Calls that return a stand-in for the function that they are given. `useMemo` or `computed` return its result. */
const WRAPPERS = new Set(
  `memo forwardRef observer useCallback useEvent useEventCallback useEffectEvent useMemoizedFn useDebouncedCallback
   debounce throttle memoize once cache asyncHandler expressAsyncHandler catchAsync`.split(/\s+/),
);

export function isTransparent(node: ts.Node): node is Transparent {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAwaitExpression(node) ||
    ts.isExpressionWithTypeArguments(node)
  );
}

export function unwrap(node: ts.Expression): ts.Expression {
  return isTransparent(node) ? unwrap(node.expression) : node;
}

/** The last name of `a` or `a.b.c`. */
export function lastName(node: ts.Node): ts.MemberName | undefined {
  if (ts.isIdentifier(node)) return node;
  if (ts.isQualifiedName(node)) return node.right;
  return ts.isPropertyAccessExpression(node) ? node.name : undefined;
}

/** The function that a value is, directly or through wrappers. */
export function functionIn(value: ts.Expression | undefined): FunctionValue | undefined {
  const node = value && unwrap(value);
  if (!node || ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return node;
  const isWrapper = ts.isCallExpression(node) && WRAPPERS.has(lastName(node.expression)?.text ?? "");
  return isWrapper ? functionIn(node.arguments[0]) : undefined;
}

/** A computed key has no name, unless it is a literal. */
export function keyText(name: ts.Node | undefined): string | undefined {
  if (!name) return undefined;
  if (ts.isComputedPropertyName(name))
    return ts.isLiteralExpression(name.expression) ? name.expression.text : undefined;
  return ts.isMemberName(name) || ts.isLiteralExpression(name) ? name.text : undefined;
}

/** The names of `a.b.c`, with `this` as a name. */
export function dottedNames(node: ts.Node): string[] | undefined {
  if (ts.isIdentifier(node)) return [node.text];
  if (node.kind === ts.SyntaxKind.ThisKeyword) return ["this"];
  const outer = ts.isPropertyAccessExpression(node) ? dottedNames(node.expression) : undefined;
  return outer && [...outer, lastName(node)?.text ?? ""];
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

/** The export that `module.exports = ` or `exports.x = ` sets. */
export function commonJsExport(node: ts.Node): string | undefined {
  const path = isAssignment(node) ? dottedNames(node.left)?.join(".") : undefined;
  return path === "module.exports" ? "default" : /^(?:module\.)?exports\.([^.]+)$/.exec(path ?? "")?.[1];
}

/** The specifier of `require("x")`. */
export function requiredBy(node: ts.Node | undefined): ts.StringLiteralLike | undefined {
  if (!node || !ts.isCallExpression(node) || !ts.isIdentifier(node.expression)) return undefined;
  const [specifier] = node.arguments;
  return node.expression.text === "require" && specifier && ts.isStringLiteralLike(specifier) ? specifier : undefined;
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (node.modifiers?.some((modifier) => modifier.kind === kind) ?? false);
}

export function isJavaScript(file: ts.SourceFile): boolean {
  return (file.flags & ts.NodeFlags.JavaScriptFile) !== 0;
}

import { ts } from "../compiler.js";
import type { Metrics } from "../../../../../schemas/bound.ts";
import type { ScriptSymbol, SymbolTable } from "./symbol-table.ts";
import { tokenHash } from "./token-hash.ts";

const { SyntaxKind } = ts;
const MEASURES = new Map<ts.SyntaxKind, keyof Metrics>([
  [SyntaxKind.IfStatement, "branches"],
  [SyntaxKind.ConditionalExpression, "branches"],
  [SyntaxKind.CaseClause, "branches"],
  [SyntaxKind.CatchClause, "catches"],
  [SyntaxKind.ForStatement, "loops"],
  [SyntaxKind.ForInStatement, "loops"],
  [SyntaxKind.ForOfStatement, "loops"],
  [SyntaxKind.DoStatement, "loops"],
  [SyntaxKind.WhileStatement, "loops"],
]);
/** The kinds that say more than their children do. Testing every node for each of them was a twentieth of binding. */
const SPECIAL = new Set([
  SyntaxKind.ParenthesizedExpression,
  SyntaxKind.ParenthesizedType,
  SyntaxKind.JsxExpression,
  SyntaxKind.PropertyAssignment,
  SyntaxKind.PrivateIdentifier,
  SyntaxKind.PrefixUnaryExpression,
  SyntaxKind.PostfixUnaryExpression,
  SyntaxKind.TypeOperator,
  SyntaxKind.HeritageClause,
  SyntaxKind.VariableDeclarationList,
  ...kindsFrom(SyntaxKind.FirstLiteralToken, SyntaxKind.LastTemplateToken),
]);

const tokens = tokenHash();

/** The hash and metrics of a declaration, without the declarations nested in it. */
export function measureSymbol(symbol: ScriptSymbol, table: SymbolTable): { hash: string; metrics: Metrics } {
  const metrics = { branches: 0, loops: 0, catches: 0 };

  function visit(node: ts.Node): void {
    const { kind } = node;
    const owner = table.byNode.get(node);
    // A member that a constructor declares is still part of that constructor.
    if (owner && owner !== symbol && !(owner.inline && owner.kind === "field")) return;
    // Half of all nodes, and none of what follows applies.
    if (kind === SyntaxKind.Identifier) return leaf(kind, textOf(node));
    if (SPECIAL.has(kind)) return visitSpecial(node);
    const measure = MEASURES.get(kind);
    if (measure) metrics[measure]++;
    branch(node, "");
  }

  function visitSpecial(node: ts.Node): void {
    // A formatter adds and drops parentheses, and the tree already says what they group.
    if (ts.isParenthesizedExpression(node)) return visit(node.expression);
    if (ts.isParenthesizedTypeNode(node)) return visit(node.type);
    if (ts.isJsxExpression(node) && !node.expression) return;
    const text = textOf(node);
    if (text === "" && ts.isJsxText(node)) return;
    if (!ts.isPropertyAssignment(node) || !isPlainName(node.name)) return branch(node, text);
    const { name, initializer } = node;
    tokens.open(node.kind, name.text);
    if (name.text === "template" && isMarkup(initializer)) leaf(SyntaxKind.StringLiteral, bareMarkup(initializer.text));
    else visit(initializer);
    tokens.close();
  }

  function branch(node: ts.Node, text: string): void {
    tokens.open(node.kind, text);
    ts.forEachChild(node, visit);
    tokens.close();
  }

  tokens.start();
  for (const node of new Set([symbol.node, ...symbol.functions.filter(ts.isAccessor), ...(symbol.statements ?? [])]))
    visit(node);
  return { hash: tokens.digest(), metrics };
}

function leaf(kind: ts.SyntaxKind, text: string): void {
  tokens.open(kind, text);
  tokens.close();
}

function isPlainName(name: ts.PropertyName): name is ts.Identifier | ts.StringLiteral {
  return ts.isIdentifier(name) || ts.isStringLiteral(name);
}

/** A string in the options of a decorator, as `@Component` takes its template. */
function isMarkup(node: ts.Node): node is ts.StringLiteralLike {
  return ts.isStringLiteralLike(node) && ts.findAncestor(node, ts.isDecorator) !== undefined;
}

function bareMarkup(text: string): string {
  return text.replaceAll(/<!--[^]*?(?:-->|$)|\s/g, "");
}

/** What a node says beyond its kind and children. */
function textOf(node: ts.Node): string {
  if (ts.isMemberName(node)) return node.text;
  if (ts.isJsxText(node)) return node.text.trim().replaceAll(/\s+/g, " ");
  if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) return node.text;
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node) || ts.isTypeOperatorNode(node)) {
    return String(node.operator);
  }
  if (ts.isHeritageClause(node)) return String(node.token);
  return ts.isVariableDeclarationList(node) ? String(node.flags & ts.NodeFlags.BlockScoped) : "";
}

function kindsFrom(first: number, last: number): ts.SyntaxKind[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

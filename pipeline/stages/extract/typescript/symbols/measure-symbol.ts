import { createHash } from "node:crypto";
import { ts } from "../compiler.js";
import type { Metrics } from "../../../../../schemas/bound.ts";
import type { ScriptSymbol, SymbolTable } from "./symbol-table.ts";

const { SyntaxKind } = ts;
const BRANCHES = new Set([SyntaxKind.IfStatement, SyntaxKind.ConditionalExpression, SyntaxKind.CaseClause]);

/** The hash and metrics of a declaration, without the declarations nested in it. */
export function measureSymbol(symbol: ScriptSymbol, table: SymbolTable): { hash: string; metrics: Metrics } {
  const tokens: (string | number)[] = [];
  const metrics = { branches: 0, loops: 0, catches: 0 };

  function visit(node: ts.Node): void {
    const owner = table.byNode.get(node);
    // A member that a constructor declares is still part of that constructor.
    if (owner && owner !== symbol && !(owner.inline && owner.kind === "field")) return;
    // Half of all nodes, and none of what follows applies.
    if (ts.isIdentifier(node)) return void tokens.push(node.kind, node.text, ")");
    // A formatter adds and drops parentheses, and the tree already says what they group.
    if (ts.isParenthesizedExpression(node)) return visit(node.expression);
    if (ts.isParenthesizedTypeNode(node)) return visit(node.type);
    if (ts.isJsxExpression(node) && !node.expression) return;
    const text = textOf(node);
    if (text === "" && ts.isJsxText(node)) return;
    if (ts.isPropertyAssignment(node) && isPlainName(node.name)) {
      tokens.push(node.kind, node.name.text);
      const { initializer } = node;
      if (node.name.text === "template" && isMarkup(initializer)) tokens.push(bareMarkup(initializer.text));
      else visit(initializer);
      tokens.push(")");
      return;
    }
    tokens.push(node.kind, text);
    if (BRANCHES.has(node.kind)) metrics.branches++;
    else if (ts.isCatchClause(node)) metrics.catches++;
    else if (ts.isIterationStatement(node, false)) metrics.loops++;
    ts.forEachChild(node, visit);
    tokens.push(")");
  }

  for (const node of new Set([symbol.node, ...symbol.functions.filter(ts.isAccessor), ...(symbol.statements ?? [])]))
    visit(node);
  return { hash: createHash("sha256").update(tokens.join("\0")).digest("hex").slice(0, 16), metrics };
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
function textOf(node: ts.Node): string | number {
  if (ts.isJsxText(node)) return node.text.trim().replaceAll(/\s+/g, " ");
  if (ts.isMemberName(node) || ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) return node.text;
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node) || ts.isTypeOperatorNode(node)) {
    return node.operator;
  }
  if (ts.isHeritageClause(node)) return node.token;
  return ts.isVariableDeclarationList(node) ? node.flags & ts.NodeFlags.BlockScoped : "";
}

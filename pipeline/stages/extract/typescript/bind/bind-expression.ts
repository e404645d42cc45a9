import { ts } from "../compiler.js";
import type { Expr, Property } from "../../../../../schemas/expression.ts";
import type { Relation } from "../../../../../schemas/vocabulary.ts";
import { scaffoldingCalled } from "../markup/scaffolding.ts";
import { resolveMember } from "../resolve/resolve-member.ts";
import { isTransparent, keyText } from "../symbols/syntax-shapes.ts";
import { bindCall, bindNew } from "./bind-call.ts";
import { bindElement } from "./bind-element.ts";
import { bindDecorators, bindLambda } from "./bind-function.ts";
import { bindHeritage } from "./bind-heritage.ts";
import { bindIdentifier, bindMember, nameOfSymbol } from "./bind-name.ts";
import { bindScaffolding } from "./bind-scaffolding.ts";
import { type FileBinder, positionOf } from "./file-binder.ts";
import { recordTypes } from "./record-types.ts";

type Operator = Extract<Expr, { kind: "operator" }>["operator"];

const { SyntaxKind } = ts;
const KEYWORDS = new Map<ts.SyntaxKind, Expr>([
  [SyntaxKind.ThisKeyword, { kind: "this" }],
  [SyntaxKind.SuperKeyword, { kind: "base" }],
  [SyntaxKind.TrueKeyword, { kind: "literal", value: true }],
  [SyntaxKind.FalseKeyword, { kind: "literal", value: false }],
  [SyntaxKind.NullKeyword, { kind: "literal", value: null }],
]);
const OPERATORS = new Map<ts.SyntaxKind, Operator>([
  [SyntaxKind.EqualsEqualsToken, "=="],
  [SyntaxKind.EqualsEqualsEqualsToken, "=="],
  [SyntaxKind.ExclamationEqualsToken, "!="],
  [SyntaxKind.ExclamationEqualsEqualsToken, "!="],
  [SyntaxKind.AmpersandAmpersandToken, "&&"],
  [SyntaxKind.BarBarToken, "||"],
  [SyntaxKind.QuestionQuestionToken, "??"],
]);
const LOGICAL_ASSIGNMENTS = new Map<ts.SyntaxKind, Operator>([
  [SyntaxKind.AmpersandAmpersandEqualsToken, "&&"],
  [SyntaxKind.BarBarEqualsToken, "||"],
  [SyntaxKind.QuestionQuestionEqualsToken, "??"],
]);

export function bindExpression(binder: FileBinder, node: ts.Expression, relation: Relation): Expr {
  const bind = (part: ts.Expression): Expr => binder.expression(part);
  if (ts.isIdentifier(node)) return bindIdentifier(binder, node, relation);
  if (ts.isPropertyAccessExpression(node)) {
    const { expression: receiver, name } = node;
    return bindMember(binder, { receiver, on: bind(receiver), name, text: name.text }, relation);
  }
  if (ts.isCallExpression(node)) {
    const scaffolding = scaffoldingCalled(node);
    return scaffolding ? bindScaffolding(binder, node, scaffolding, relation) : bindCall(binder, node);
  }
  if (ts.isStringLiteralLike(node)) return { kind: "literal", value: node.text };
  if (ts.isNumericLiteral(node) && Number.isFinite(Number(node.text)))
    return { kind: "literal", value: Number(node.text) };
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return bindLambda(binder, node);
  if (ts.isBinaryExpression(node)) return bindBinary(binder, node);
  if (ts.isNewExpression(node)) return bindNew(binder, node);
  if (isTransparent(node)) {
    recordTypes(
      binder,
      ts.isExpressionWithTypeArguments(node) ? node.typeArguments : "type" in node ? [node.type] : [],
    );
    return binder.expression(node.expression, relation);
  }
  if (ts.isObjectLiteralExpression(node)) {
    return { kind: "object", properties: node.properties.map((property) => bindProperty(binder, property)) };
  }
  if (ts.isArrayLiteralExpression(node)) return { kind: "array", items: node.elements.map(bind) };
  if (ts.isSpreadElement(node)) return { kind: "spread", value: bind(node.expression) };
  if (ts.isElementAccessExpression(node)) return bindIndex(binder, node, relation);
  if (ts.isConditionalExpression(node)) {
    return { kind: "if", test: bind(node.condition), whenTrue: bind(node.whenTrue), whenFalse: bind(node.whenFalse) };
  }
  if (ts.isTemplateExpression(node)) return bindTemplate(binder, node);
  if (ts.isTaggedTemplateExpression(node)) {
    recordTypes(binder, node.typeArguments);
    return { kind: "call", callee: binder.expression(node.tag, "calls"), args: [bindTemplate(binder, node.template)] };
  }
  if (ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.ExclamationToken) {
    return { kind: "operator", operator: "!", operands: [bind(node.operand)] };
  }
  if (ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node))
    return bindElement(binder, node);
  if (ts.isClassExpression(node)) return bindInlineClass(binder, node);
  if (ts.isMetaProperty(node)) {
    const name = `${ts.tokenToString(node.keywordToken)}.${node.name.text}`;
    return { kind: "name", name, library: "global", ...positionOf(node, binder.source) };
  }
  return KEYWORDS.get(node.kind) ?? bindOther(binder, node);
}

/** `x["name"]` is `x.name`, where that is a member of the estate's. */
function bindIndex(binder: FileBinder, node: ts.ElementAccessExpression, relation: Relation): Expr {
  const { expression: receiver, argumentExpression: name } = node;
  const on = binder.expression(receiver);
  if (
    ts.isStringLiteralLike(name) &&
    resolveMember(binder.resolver, receiver, name, name.text).meaning.kind === "estate"
  )
    return bindMember(binder, { receiver, on, name, text: name.text }, relation);
  return { kind: "index", on, key: binder.expression(name) };
}

function bindOther(binder: FileBinder, node: ts.Expression): Expr {
  const items: Expr[] = [];
  ts.forEachChild(node, (child) => {
    if (ts.isExpression(child)) items.push(binder.expression(child));
  });
  const isUpdate =
    (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) &&
    (node.operator === SyntaxKind.PlusPlusToken || node.operator === SyntaxKind.MinusMinusToken);
  return isUpdate && items[0]
    ? { kind: "assign", to: items[0], value: { kind: "other", items: [] } }
    : { kind: "other", items };
}

function bindTemplate(binder: FileBinder, node: ts.TemplateLiteral): Expr {
  const text = (value: string): Expr[] => (value === "" ? [] : [{ kind: "literal", value }]);
  if (!ts.isTemplateExpression(node)) return { kind: "concat", parts: text(node.text) };
  const spans = node.templateSpans.flatMap((span) => [binder.expression(span.expression), ...text(span.literal.text)]);
  return { kind: "concat", parts: [...text(node.head.text), ...spans] };
}

function bindBinary(binder: FileBinder, node: ts.BinaryExpression): Expr {
  const { kind } = node.operatorToken;
  if (kind === SyntaxKind.PlusToken)
    return { kind: "concat", parts: addends(node).map((part) => binder.expression(part)) };
  const operands = [binder.expression(node.left), binder.expression(node.right)] as const;
  const [to, value] = operands;
  const operator = OPERATORS.get(kind);
  if (operator) return { kind: "operator", operator, operands };
  if (kind === SyntaxKind.EqualsToken) return assignment(to, value);
  if (kind === SyntaxKind.PlusEqualsToken) return { kind: "assign", to, value, append: true };
  const logical = LOGICAL_ASSIGNMENTS.get(kind);
  if (logical) return { kind: "assign", to, value: { kind: "operator", operator: logical, operands } };
  const isUpdate = kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;
  return isUpdate
    ? { kind: "assign", to, value: { kind: "other", items: [value] } }
    : { kind: "other", items: operands };
}

/** In a loop, because generated code adds up thousands of strings. */
function addends(node: ts.Expression): ts.Expression[] {
  const parts: ts.Expression[] = [];
  let rest = node;
  for (; ts.isBinaryExpression(rest) && rest.operatorToken.kind === SyntaxKind.PlusToken; rest = rest.left) {
    parts.push(rest.right);
  }
  return [rest, ...parts.reverse()];
}

/** The names of `[a, b] = f()` take values that are not followed. */
function assignment(to: Expr, value: Expr): Expr {
  const parts = to.kind === "array" ? to.items : to.kind === "object" ? to.properties.map((it) => it.value) : undefined;
  if (!parts) return { kind: "assign", to, value };
  const targets = parts.map((part) => (part.kind === "spread" ? part.value : part.kind === "assign" ? part.to : part));
  return {
    kind: "other",
    items: [value, ...targets.map((target) => assignment(target, { kind: "other", items: [] }))],
  };
}

/** A key that is computed has the empty name. */
function bindProperty(binder: FileBinder, node: ts.ObjectLiteralElementLike): Property {
  if (ts.isSpreadAssignment(node)) return { value: binder.expression(node.expression) };
  const key = ts.isComputedPropertyName(node.name) ? binder.expression(node.name.expression) : undefined;
  return { name: keyText(node.name) ?? "", value: propertyValue(binder, node), ...(key && { key }) };
}

function propertyValue(binder: FileBinder, node: Exclude<ts.ObjectLiteralElementLike, ts.SpreadAssignment>): Expr {
  const symbol = binder.table.byNode.get(node);
  if (symbol && !symbol.inline) return nameOfSymbol(binder, symbol);
  if (ts.isPropertyAssignment(node)) return binder.expression(node.initializer);
  if (!ts.isShorthandPropertyAssignment(node)) return bindLambda(binder, node);
  if (node.objectAssignmentInitializer) binder.expression(node.objectAssignmentInitializer);
  return binder.expression(node.name);
}

/** A class that is no symbol still runs its code. */
export function bindInlineClass(binder: FileBinder, node: ts.ClassLikeDeclaration): Expr {
  const symbol = binder.table.byNode.get(node);
  if (symbol) return nameOfSymbol(binder, symbol);
  recordTypes(binder, node.typeParameters);
  bindDecorators(binder, node);
  bindHeritage(binder, node, "references");
  const items = node.members.flatMap((member) => {
    bindDecorators(binder, member);
    if (ts.isClassStaticBlockDeclaration(member)) return binder.statement(member.body);
    if (ts.isFunctionLike(member)) return bindLambda(binder, member);
    if (!ts.isPropertyDeclaration(member)) return [];
    recordTypes(binder, [member.name, member.type]);
    return member.initializer ? binder.expression(member.initializer) : [];
  });
  return { kind: "other", items };
}

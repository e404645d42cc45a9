import { ts } from "../compiler.js";
import type { Expr } from "../../../../../schemas/expression.ts";
import { type Arm, switchChain } from "../../../../../schemas/switch-chain.ts";
import { bindInlineClass } from "./bind-expression.ts";
import { bindLambda } from "./bind-function.ts";
import { localOf } from "./bind-name.ts";
import { bindPattern, evaluateOnce } from "./bind-pattern.ts";
import { block, type FileBinder, NOTHING } from "./file-binder.ts";
import { recordImports, recordRequire } from "./record-imports.ts";
import { recordPath, recordTypes } from "./record-types.ts";

const UNKNOWN: Expr = { kind: "other", items: [] };

export function bindStatement(binder: FileBinder, node: ts.Statement): Expr {
  const { expression, statement } = binder;
  if (ts.isExpressionStatement(node)) {
    return binder.table.byNode.get(node.expression)?.inline === false ? NOTHING : expression(node.expression);
  }
  if (ts.isBlock(node)) return block(node.statements.map(statement));
  if (ts.isVariableStatement(node)) return bindVariables(binder, node.declarationList);
  if (ts.isReturnStatement(node))
    return { kind: "return", ...(node.expression && { value: expression(node.expression) }) };
  if (ts.isThrowStatement(node)) return { kind: "throw", value: expression(node.expression) };
  if (ts.isIfStatement(node)) {
    const [test, whenTrue] = [expression(node.expression), statement(node.thenStatement)];
    return { kind: "if", test, whenTrue, ...(node.elseStatement && { whenFalse: statement(node.elseStatement) }) };
  }
  if (ts.isIterationStatement(node, false)) return bindLoop(binder, node);
  if (ts.isSwitchStatement(node)) return bindSwitch(binder, node);
  if (ts.isTryStatement(node)) return bindTry(binder, node);
  if (ts.isLabeledStatement(node)) return statement(node.statement);
  if (ts.isWithStatement(node)) return block([expression(node.expression), statement(node.statement)]);
  return binder.table.byNode.get(node)?.inline === false ? NOTHING : bindDeclarationStatement(binder, node);
}

function bindDeclarationStatement(binder: FileBinder, node: ts.Statement): Expr {
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) {
    const value = ts.isClassDeclaration(node) ? bindInlineClass(binder, node) : bindLambda(binder, node);
    if (value.kind === "name" || !node.name) return value;
    return ts.isFunctionDeclaration(node) && !node.body
      ? NOTHING
      : { kind: "assign", to: localOf(binder, node.name.text, node), value };
  }
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) recordImports(binder, node);
  else if (ts.isImportEqualsDeclaration(node)) {
    if (!recordRequire(binder, node)) recordPath(binder, node.moduleReference, "value");
  } else if (ts.isExportAssignment(node)) binder.expression(node.expression);
  else if (ts.isEnumDeclaration(node)) {
    return block(node.members.flatMap(({ initializer }) => (initializer ? binder.expression(initializer) : [])));
  } else recordTypes(binder, [node]);
  return NOTHING;
}

function bindVariables(binder: FileBinder, list: ts.VariableDeclarationList, given?: Expr): Expr {
  return block(
    list.declarations.flatMap((node) => {
      if (recordRequire(binder, node)) return [];
      if (isDeclaredApart(binder, node)) return [];
      recordTypes(binder, [node.type]);
      const value = node.initializer ? binder.expression(node.initializer) : given;
      if (!value) return [];
      return binder.table.byNode.has(node) ? [value] : bindPattern(binder, node, value);
    }),
  );
}

/** A module-level variable is a symbol, with a value of its own. */
function isDeclaredApart(binder: FileBinder, node: ts.VariableDeclaration | ts.ArrayBindingElement): boolean {
  if (ts.isOmittedExpression(node)) return false;
  if (ts.isIdentifier(node.name)) return binder.table.byNode.get(node)?.inline === false;
  return node.name.elements.some((element) => isDeclaredApart(binder, element));
}

function optional(items: readonly Expr[]): Expr {
  const body = block(items);
  return body.kind === "block" ? { ...body, optional: true } : body;
}

function bindLoop(binder: FileBinder, node: ts.IterationStatement): Expr {
  const some = (part: ts.Expression | undefined): Expr[] => (part ? [binder.expression(part)] : []);
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
    const on = binder.expression(node.expression);
    const value: Expr = ts.isForOfStatement(node) ? { kind: "index", on } : { kind: "other", items: [on] };
    const variable: Expr = ts.isVariableDeclarationList(node.initializer)
      ? bindVariables(binder, node.initializer, value)
      : { kind: "assign", to: binder.expression(node.initializer), value };
    return optional([variable, binder.statement(node.statement)]);
  }
  if (ts.isForStatement(node)) {
    const { initializer } = node;
    const start =
      initializer && ts.isVariableDeclarationList(initializer)
        ? [bindVariables(binder, initializer)]
        : some(initializer);
    return block([
      ...start,
      ...some(node.condition),
      optional([binder.statement(node.statement), ...some(node.incrementor)]),
    ]);
  }
  const test = ts.isWhileStatement(node) || ts.isDoStatement(node) ? some(node.expression) : [];
  return block([...test, optional([binder.statement(node.statement)])]);
}

function bindTry(binder: FileBinder, { tryBlock, catchClause, finallyBlock }: ts.TryStatement): Expr {
  const items = [binder.statement(tryBlock)];
  if (catchClause) {
    const error = catchClause.variableDeclaration;
    items.push(optional([...(error ? bindPattern(binder, error, UNKNOWN) : []), binder.statement(catchClause.block)]));
  }
  return block(finallyBlock ? [...items, binder.statement(finallyBlock)] : items);
}

/** Cases without statements share the next one's. */
function bindSwitch(binder: FileBinder, node: ts.SwitchStatement): Expr {
  const [setup, subject] = evaluateOnce(binder, node, binder.expression(node.expression));
  const arms: Arm[] = [];
  let fallback: Expr | undefined;
  let tests: Expr[] = [];
  let isDefault = false;
  for (const clause of node.caseBlock.clauses) {
    if (ts.isDefaultClause(clause)) isDefault = true;
    else tests.push({ kind: "operator", operator: "==", operands: [subject, binder.expression(clause.expression)] });
    if (clause.statements.length === 0) continue;
    const whenTrue = block(clause.statements.map(binder.statement));
    const test: Expr | undefined = tests.length > 1 ? { kind: "operator", operator: "||", operands: tests } : tests[0];
    if (isDefault) fallback = whenTrue;
    else if (test) arms.push({ test, whenTrue });
    [tests, isDefault] = [[], false];
  }
  return block([...setup, switchChain(arms, fallback) ?? NOTHING]);
}

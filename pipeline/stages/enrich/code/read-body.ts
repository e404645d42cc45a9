import type { AssignExpr, CallExpr, Expr, FunctionExpr, IfExpr, NameExpr } from "../../../../schemas/expression.ts";
import {
  type Body,
  type LambdaParameter,
  partsOf,
  type Return,
  type Scope,
  type Site,
  type Test,
  TOP,
  type Write,
} from "./body.ts";
import type { CodeSymbol } from "./code-symbol.ts";
import { directCall } from "./direct-call.ts";
import { hasParameter } from "./hierarchy.ts";
import { append } from "../../../graph/multimap.ts";

const GROWS_RECEIVER = new Set(["push", "Add", "Append", "AppendLine", "AppendFormat"]);

/** Lists, in one walk, the places of a symbol's code that the call graph and the evaluator ask about. */
export function readBody(holder: CodeSymbol): Body {
  const sites: Site[] = [];
  const writes = new Map<number | string, Write[]>();
  const assignments: Write[] = [];
  const returns: Return[] = [];
  const lambdaParameters = new Map<number, LambdaParameter>();
  let dependsOnSelf = false;
  let order = 0;

  function visit(expr: Expr | undefined, scope: Scope): void {
    if (!expr) return;
    switch (expr.kind) {
      case "name":
        return visitName(expr, scope);
      case "call":
        return visitCall(directCall(expr), scope);
      case "element":
        visitCallee(expr.tag, scope);
        for (const part of partsOf(expr).slice(1)) visit(part, scope);
        if (expr.tag.kind !== "literal") sites.push({ holder, scope, order: ++order, expr });
        return;
      case "function":
        return visitLambda(expr, scope);
      case "assign":
        return visitAssign(expr, scope);
      case "if":
        visitIf(expr, scope);
        return;
      case "block":
        return visitBlock(expr.items, expr.optional ? { kind: "optional", parent: scope } : scope);
      case "object":
        for (const { value } of expr.properties) {
          if (value.kind === "name" && isNested(value)) {
            sites.push({ holder, scope, order: ++order, expr: value, isOffered: true });
          } else visit(value, scope);
        }
        return;
      default:
    }
    for (const part of partsOf(expr)) visit(part, scope);
    if (expr.kind === "this" || expr.kind === "base" || ("type" in expr && hasParameter(expr.type)))
      dependsOnSelf = true;
    if (expr.kind === "new") sites.push({ holder, scope, order: ++order, expr });
    if (expr.kind === "return" && expr.value) {
      returns.push({ holder, scope, order: ++order, value: expr.value, lambda: lambdaAround(scope) });
    }
  }

  function visitCall(expr: CallExpr, scope: Scope): void {
    visitCallee(expr.callee, scope);
    for (const arg of expr.args) {
      if (arg.kind === "function") visitLambda(arg, scope, expr);
      else visit(arg, scope);
    }
    sites.push({ holder, scope, order: ++order, expr });
  }

  function isNested(name: NameExpr): boolean {
    return !name.on && holder.members.some((member) => member.id === name.target);
  }

  function visitName(expr: NameExpr, scope: Scope, member?: NameExpr): void {
    visitCallee(expr, scope);
    if (expr.target) sites.push({ holder, scope, order: ++order, expr, member });
  }

  function visitCallee(expr: Expr, scope: Scope): void {
    if (expr.kind !== "name") return visit(expr, scope);
    if (expr.typeArgs?.some(hasParameter)) dependsOnSelf = true;
    if (expr.on?.kind === "name") visitName(expr.on, scope, expr);
    else visit(expr.on, scope);
  }

  function visitLambda(lambda: FunctionExpr, parent: Scope, passedTo?: CallExpr): void {
    const scope = { kind: "lambda", parent, lambda, passedTo } as const;
    lambda.parameters.forEach((parameter, index) => {
      lambdaParameters.set(parameter.slot, { holder, scope, order, parameter, index });
    });
    visit(lambda.body, scope);
  }

  function visitAssign({ to, value, append: isAppend }: AssignExpr, scope: Scope): void {
    visit(value, scope);
    if (to.kind === "name" && to.on?.kind !== "this") visit(to, scope);
    else if (to.kind === "name") visitName(to, scope, to);
    else visit(to, scope);
    const write: Write = { holder, scope, order: ++order, to, value, append: isAppend };
    const variable = variableOf(to);
    if (variable !== undefined) append(writes, variable, write);
    if (to.kind !== "name") return;
    assignments.push(write);
    const container = to.on && variableOf(to.on);
    if (container !== undefined) append(writes, container, { ...write, property: to.name });
  }

  function visitIf(expr: IfExpr, parent: Scope): Scope {
    visit(expr.test, parent);
    const test: Test = { holder, scope: parent, order: ++order, expr: expr.test };
    const otherwise: Scope = { kind: "branch", parent, test, when: false };
    visit(expr.whenTrue, { kind: "branch", parent, test, when: true });
    visit(expr.whenFalse, otherwise);
    // What follows an early exit is its else branch.
    return leaves(expr.whenTrue) ? otherwise : parent;
  }

  function visitBlock(items: readonly Expr[], start: Scope): void {
    let scope = start;
    for (const item of items) {
      if (item.kind === "if") scope = visitIf(item, scope);
      else visit(item, scope);
      const grown = item.kind === "call" ? grownLocal(item) : undefined;
      if (grown?.kind === "local")
        append(writes, grown.slot, { holder, scope, order: ++order, to: grown, value: item });
    }
  }

  for (const parameter of holder.parameters ?? []) visit(parameter.default, TOP);
  visit(holder.value, TOP);
  visit(holder.body, TOP);
  const end = { holder, scope: TOP, order: order + 1 };
  return { sites, writes, assignments, returns, lambdaParameters, dependsOnSelf, end };
}

function variableOf(expr: Expr): number | string | undefined {
  return expr.kind === "local" ? expr.slot : expr.kind === "name" ? expr.target : undefined;
}

/** `builder.Append(a).Append(b)` and `list.push(a)` change their receiver, which reads as assigning it the result. */
function grownLocal({ callee }: CallExpr): Expr | undefined {
  if (callee.kind !== "name" || callee.target) return undefined;
  const isEdit = callee.name === "Replace" && callee.onType?.name === "StringBuilder";
  if (!isEdit && !GROWS_RECEIVER.has(callee.name)) return undefined;
  return callee.on?.kind === "call" ? grownLocal(callee.on) : callee.on;
}

function leaves(expr: Expr | undefined): boolean {
  if (expr?.kind === "block") return !expr.optional && leaves(expr.items.at(-1));
  return expr?.kind === "return" || expr?.kind === "throw";
}

function lambdaAround(scope: Scope): FunctionExpr | undefined {
  let current: Scope | undefined = scope;
  while (current && current.kind !== "lambda") current = current.parent;
  return current?.lambda;
}

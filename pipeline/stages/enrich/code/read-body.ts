import type { AssignExpr, CallExpr, Expr, FunctionExpr, IfExpr, NameExpr } from "../../../../schemas/expression.ts";
import {
  type Body,
  type LambdaParameter,
  partsOf,
  type Point,
  type Return,
  type Scope,
  type Site,
  siteAt,
  type Test,
  TOP,
  type Write,
} from "./body.ts";
import type { CodeSymbol, SymbolTable } from "./code-symbol.ts";
import { directCall } from "./direct-call.ts";
import { hasParameter } from "./hierarchy.ts";
import { append } from "../../../graph/multimap.ts";

const GROWS_RECEIVER = new Set(["push", "Add", "Append", "AppendLine", "AppendFormat"]);

const NOTHING: ReadonlyMap<never, never> = new Map<never, never>();
const NONE: readonly never[] = [];

/** A body while it is read. Most write nothing and hold no lambda, so the collections are made on demand. */
interface Reading {
  readonly symbols: SymbolTable;
  readonly holder: CodeSymbol;
  readonly sites: Site[];
  writes: Map<number | string, Write[]> | undefined;
  assignments: Write[] | undefined;
  returns: Return[] | undefined;
  lambdaParameters: Map<number, LambdaParameter> | undefined;
  dependsOnSelf: boolean;
  order: number;
}

/** Lists, in one walk, the places of a symbol's code that the call graph and the evaluator ask about. */
export function readBody(holder: CodeSymbol, symbols: SymbolTable): Body {
  const read: Reading = {
    symbols,
    holder,
    sites: [],
    writes: undefined,
    assignments: undefined,
    returns: undefined,
    lambdaParameters: undefined,
    dependsOnSelf: false,
    order: 0,
  };
  for (const parameter of holder.parameters ?? NONE) visit(read, parameter.default, TOP);
  visit(read, holder.value, TOP);
  visit(read, holder.body, TOP);
  return {
    sites: read.sites,
    writes: read.writes ?? NOTHING,
    assignments: read.assignments ?? NONE,
    returns: read.returns ?? NONE,
    lambdaParameters: read.lambdaParameters ?? NOTHING,
    dependsOnSelf: read.dependsOnSelf,
    end: nextPoint(read, TOP),
  };
}

function nextPoint(read: Reading, scope: Scope): Point {
  return { holder: read.holder, scope, order: ++read.order };
}

function visit(read: Reading, expr: Expr | undefined, scope: Scope): void {
  if (!expr) return;
  switch (expr.kind) {
    case "name":
      return visitName(read, expr, scope);
    case "literal":
      return;
    case "local":
    case "type":
      read.dependsOnSelf ||= hasParameter(expr.type);
      return;
    case "this":
    case "base":
      read.dependsOnSelf = true;
      return;
    case "call":
      return visitCall(read, directCall(expr), scope);
    case "new":
      visitAll(read, expr.args, scope);
      visit(read, expr.init, scope);
      read.dependsOnSelf ||= hasParameter(expr.type);
      read.sites.push(siteAt(read.symbols, nextPoint(read, scope), expr));
      return;
    case "assign":
      return visitAssign(read, expr, scope);
    case "block":
      return visitBlock(read, expr.items, expr.optional ? { kind: "optional", parent: scope } : scope);
    case "if":
      visitIf(read, expr, scope);
      return;
    case "return":
      return expr.value && visitReturn(read, expr.value, scope);
    case "function":
      return visitLambda(read, expr, scope);
    case "object":
      for (const { value } of expr.properties) {
        if (value.kind === "name" && isNested(value, read.holder)) {
          read.sites.push(siteAt(read.symbols, nextPoint(read, scope), value, undefined, true));
        } else visit(read, value, scope);
      }
      return;
    case "element":
      visitCallee(read, expr.tag, scope);
      visitAll(read, partsOf(expr).slice(1), scope);
      if (expr.tag.kind !== "literal") read.sites.push(siteAt(read.symbols, nextPoint(read, scope), expr));
      return;
    default:
      return visitAll(read, partsOf(expr), scope);
  }
}

function visitAll(read: Reading, parts: readonly (Expr | undefined)[], scope: Scope): void {
  for (const part of parts) visit(read, part, scope);
}

function visitReturn(read: Reading, value: Expr, scope: Scope): void {
  visit(read, value, scope);
  (read.returns ??= []).push({ holder: read.holder, scope, order: ++read.order, value, lambda: lambdaAround(scope) });
}

function visitCall(read: Reading, expr: CallExpr, scope: Scope): void {
  visitCallee(read, expr.callee, scope);
  for (const arg of expr.args) {
    if (arg.kind === "function") visitLambda(read, arg, scope, expr);
    else visit(read, arg, scope);
  }
  read.sites.push(siteAt(read.symbols, nextPoint(read, scope), expr));
}

function isNested(name: NameExpr, holder: CodeSymbol): boolean {
  return holder.members.length > 0 && !name.on && holder.members.some((member) => member.id === name.target);
}

function visitName(read: Reading, expr: NameExpr, scope: Scope, member?: NameExpr): void {
  visitCallee(read, expr, scope);
  if (expr.target) read.sites.push(siteAt(read.symbols, nextPoint(read, scope), expr, member));
}

function visitCallee(read: Reading, expr: Expr, scope: Scope): void {
  if (expr.kind !== "name") return visit(read, expr, scope);
  read.dependsOnSelf ||= expr.typeArgs?.some(hasParameter) ?? false;
  const { on } = expr;
  if (on?.kind === "name") visitName(read, on, scope, expr);
  else visit(read, on, scope);
}

function visitLambda(read: Reading, lambda: FunctionExpr, parent: Scope, passedTo?: CallExpr): void {
  const scope = { kind: "lambda", parent, lambda, passedTo } as const;
  const { holder, order } = read;
  lambda.parameters.forEach((parameter, index) => {
    (read.lambdaParameters ??= new Map()).set(parameter.slot, { holder, scope, order, parameter, index });
  });
  visit(read, lambda.body, scope);
}

function visitAssign(read: Reading, { to, value, append: isAppend }: AssignExpr, scope: Scope): void {
  visit(read, value, scope);
  if (to.kind === "name" && to.on?.kind === "this") visitName(read, to, scope, to);
  else visit(read, to, scope);
  const { holder } = read;
  const order = ++read.order;
  const write: Write = { holder, scope, order, to, value, append: isAppend, property: undefined };
  addWrite(read, variableOf(to), write);
  if (to.kind !== "name") return;
  (read.assignments ??= []).push(write);
  addWrite(read, to.on && variableOf(to.on), { holder, scope, order, to, value, append: isAppend, property: to.name });
}

function addWrite(read: Reading, variable: number | string | undefined, write: Write): void {
  if (variable !== undefined) append((read.writes ??= new Map()), variable, write);
}

function visitIf(read: Reading, expr: IfExpr, parent: Scope): Scope {
  visit(read, expr.test, parent);
  const test: Test = { holder: read.holder, scope: parent, order: ++read.order, expr: expr.test };
  const otherwise: Scope = { kind: "branch", parent, test, when: false };
  visit(read, expr.whenTrue, { kind: "branch", parent, test, when: true });
  visit(read, expr.whenFalse, otherwise);
  // What follows an early exit is its else branch.
  return leaves(expr.whenTrue) ? otherwise : parent;
}

function visitBlock(read: Reading, items: readonly Expr[], start: Scope): void {
  let scope = start;
  for (const item of items) {
    if (item.kind === "if") scope = visitIf(read, item, scope);
    else visit(read, item, scope);
    const to = item.kind === "call" ? grownLocal(item) : undefined;
    if (to?.kind !== "local") continue;
    const order = ++read.order;
    addWrite(read, to.slot, {
      holder: read.holder,
      scope,
      order,
      to,
      value: item,
      append: undefined,
      property: undefined,
    });
  }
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

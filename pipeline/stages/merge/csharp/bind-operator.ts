import type { Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Expr } from "../../../../schemas/expression.ts";
import { finishArguments, prepareArguments } from "./bind-arguments.ts";
import { assignTo } from "./bind-pattern.ts";
import { chooseOverload } from "./choose-overload.ts";
import { bind, bindType, type Context, impliedArgument, type Typed, untyped } from "./context.ts";
import { convert, Fit } from "./convert.ts";
import { findBlockMembers } from "./find-extensions.ts";
import { findMembers, fromLibrary, typeOfMember } from "./hierarchy.ts";
import { converted, impliedCall } from "./implied-call.ts";
import type { Found, Member, Type } from "./model.ts";
import { firstKnown, isUnknown, libraryType, NONE, NULL, underlying } from "./types.ts";

type Pair = Syntax & { readonly kind: "assign" | "binary" };

export function bindAssignment(context: Context, { operator, left, right }: Pair): Typed {
  if (left.kind === "tuple") return untyped(assignTo(context, left, bind(context, right)));
  if (left.kind === "declare") {
    const declared = left.type && bindType(context, left.type);
    const value = bind(context, right, declared);
    const expr = declared ? converted(context, value, declared) : value.expr;
    return untyped(assignTo(context, left, { expr, type: value.type }, declared));
  }
  const { expr: to, type } = bind(context, left);
  const bound = bind(context, right, type);
  const result = firstKnown([type, bound.type]);
  const operands = [{ expr: to, type }, bound];
  const changed = operator === "=" ? undefined : changeInPlace(context, operator, { expr: to, type }, bound);
  if (changed) return { expr: changed, type };
  const computed = operator === "=" ? undefined : applyOperator(context, operator.slice(0, -1), operands)?.call;
  if (computed) return { expr: { kind: "assign", to, value: computed }, type };
  if (operator === "+=") return { expr: { kind: "assign", to, value: bound.expr, append: true }, type: result };
  const value: Expr =
    operator === "="
      ? converted(context, bound, type)
      : operator === "??="
        ? { kind: "operator", operator: "??", operands: [to, bound.expr] }
        : { kind: "other", items: [bound.expr] };
  return { expr: { kind: "assign", to, value }, type: result };
}

/** A type may declare `+=` itself, which changes the variable in place. */
function changeInPlace(context: Context, operator: string, variable: Typed, value: Typed): Expr | undefined {
  const declared = findMembers(variable.type, `operator ${operator}`, context.table, context.self);
  const found = chooseOverload(declared, [impliedArgument(value)], NONE, context.table).map((it) => it.found);
  return impliedCall(context, found, variable, [value.expr]);
}

/** The type that two branches share. */
export function commonType(context: Context, a: Type, b: Type): Type {
  if (isUnknown(a) || a === NULL || isUnknown(b) || b === NULL) return firstKnown([a, b]);
  return convert(a, b, context.table) === Fit.implicit ? b : a;
}

/** An operator that an operand's type or an `extension` block declares. Only the estate's is a call. */
function applyOperator(
  context: Context,
  operator: string,
  operands: readonly Typed[],
): { readonly type: Type; readonly call?: Expr } | undefined {
  const { table, self } = context;
  const name = `operator ${operator}`;
  if (!table.memberNames.has(name) && !table.libraryNames.has(name)) return undefined;
  const declared = new Map<Member, Found>();
  for (const { type } of operands)
    for (const found of findMembers(type, name, table, self)) declared.set(found.member, found);
  for (const { type } of operands)
    for (const { found } of findBlockMembers(context, name, type)) declared.set(found.member, found);
  if (declared.size === 0) return undefined;
  const args = operands.map(({ expr, type }) => impliedArgument({ expr, type: underlying(type) }));
  const found = chooseOverload([...declared.values()], args, NONE, table).map((it) => it.found);
  const exprs = operands.map((it) => it.expr);
  return found[0] && { type: typeOfMember(found[0]), call: impliedCall(context, found, undefined, exprs) };
}

export function bindBinary(context: Context, syntax: Pair, expected: Type): Typed {
  const { operator } = syntax;
  const { table } = context;
  const left = bind(context, syntax.left);
  const right = bind(context, syntax.right, operator === "??" ? firstKnown([left.type, expected]) : left.type);
  const operands = [left.expr, right.expr];
  const declared = applyOperator(context, operator, [left, right]);
  if (declared?.call) return { expr: declared.call, type: declared.type };
  switch (operator) {
    case "??":
      return {
        expr: { kind: "operator", operator, operands },
        type: commonType(context, underlying(left.type), right.type),
      };
    case "==":
    case "!=":
    case "&&":
    case "||":
      return { expr: { kind: "operator", operator, operands }, type: libraryType(table, "bool") };
    case "<":
    case ">":
    case "<=":
    case ">=":
      return { expr: { kind: "other", items: operands }, type: libraryType(table, "bool") };
    default: {
      const isText = operator === "+" && (left.type.name === "string" || right.type.name === "string");
      const type = isText
        ? libraryType(table, "string")
        : (declared?.type ?? commonType(context, left.type, right.type));
      // Adding numbers joins no text.
      if (operator !== "+" || !(isText || isUnknown(type))) return { expr: { kind: "other", items: operands }, type };
      return {
        expr: { kind: "concat", parts: partsOf(left.expr).concat(partsOf(right.expr)) },
        type,
      };
    }
  }
}

function partsOf(expr: Expr): readonly Expr[] {
  return expr.kind === "concat" ? expr.parts : [expr];
}

export function bindUnary(context: Context, { operator, value }: Syntax & { readonly kind: "unary" }): Typed {
  const { expr, type } = bind(context, value);
  const declared = applyOperator(context, operator, [{ expr, type }]);
  if (declared?.call) return { expr: declared.call, type: declared.type };
  if (operator === "!")
    return { expr: { kind: "operator", operator, operands: [expr] }, type: libraryType(context.table, "bool") };
  if (operator === "-" && expr.kind === "literal" && typeof expr.value === "number")
    return { expr: { kind: "literal", value: -expr.value || 0 }, type };
  const other: Expr = { kind: "other", items: [expr] };
  if (operator === "++" || operator === "--")
    return { expr: { kind: "assign", to: expr, value: { kind: "other", items: [] } }, type };
  return {
    expr: other,
    type: operator === ".." ? libraryType(context.table, "Range") : (declared?.type ?? type),
  };
}

export function bindIndex(context: Context, syntax: Syntax & { readonly kind: "index" }): Typed {
  const on = syntax.on ? bind(context, syntax.on) : untyped({ kind: "this" });
  const prepared = prepareArguments(context, syntax.args);
  const indexers = findMembers(on.type, "this[]", context.table, context.self);
  const matches = chooseOverload(indexers, prepared, NONE, context.table);
  const match = matches[0];
  const { args } = finishArguments(context, prepared, match);
  const indexer = match?.found ?? indexers[0];
  const isSlice = prepared[0]?.bound?.type.name === "Range";
  const key: Expr | undefined = args.length === 1 ? args[0] : { kind: "other", items: args };
  return {
    expr: impliedCall(
      context,
      matches.map((it) => it.found),
      on,
      args,
    ) ?? { kind: "index", on: on.expr, key },
    type: isSlice ? on.type : indexer ? typeOfMember(indexer) : fromLibrary(on.type, context.table),
  };
}

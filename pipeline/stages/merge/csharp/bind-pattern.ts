import type { NameSyntax, PatternSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Expr } from "../../../../schemas/expression.ts";
import { asValue } from "./bind-arguments.ts";
import { AS_VALUE, AS_VALUE_OR_TYPE, meaningOf, memberName } from "./bind-name.ts";
import { bind, bindType, type Context, declareLocal, type Typed } from "./context.ts";
import { CONSTRUCTOR } from "./declare-symbols.ts";
import { elementOf, signatureOf } from "./hierarchy.ts";
import { callByShape } from "./implied-call.ts";
import type { Type } from "./model.ts";
import { substitute, substitutionOf } from "./substitute.ts";
import { libraryType, NONE, TUPLE, underlying, UNKNOWN } from "./types.ts";

/** Gives a value to a new variable, an existing one, or each part of a deconstruction. */
export function assignTo(context: Context, target: Syntax, value: Typed, declared?: Type): Expr {
  if (target.kind === "tuple") {
    const types = partsOf(context, value.type, target.items.length);
    // The value runs once, so the parts read it from a local.
    const whole = declareLocal(context, "", value.type).expr;
    const items = target.items.map((item, index) => {
      const part = partOf(whole, index, types[index] ?? UNKNOWN);
      return assignTo(context, item.value, part);
    });
    const split = deconstruction(context, { expr: whole, type: value.type }, items.length);
    return { kind: "block", items: [{ kind: "assign", to: whole, value: value.expr }, ...split, ...items] };
  }
  if (target.kind !== "declare") return { kind: "assign", to: bind(context, target).expr, value: value.expr };
  const type = declared ?? (target.type ? bindType(context, target.type) : value.type);
  return { kind: "assign", to: declareLocal(context, target.name, type).expr, value: value.expr };
}

function deconstruction(context: Context, whole: Typed, count: number): Expr[] {
  const call = callByShape(context, whole, "Deconstruct", count)?.call;
  return call ? [call] : [];
}

function partOf(on: Expr, index: number, type: Type): Typed {
  return { expr: { kind: "index", on, key: { kind: "literal", value: index } }, type };
}

function partsOf(context: Context, type: Type, count: number): readonly Type[] {
  if (type.name === TUPLE || type.name === "KeyValuePair" || type.name === "Tuple") return type.args;
  const method = callByShape(context, { expr: { kind: "this" }, type }, "Deconstruct", count);
  if (method) return method.parameters;
  const primary = type.def?.members.get(CONSTRUCTOR)?.find((it) => it.fact.modifiers.includes("primary"));
  const parameters = primary ? signatureOf(primary).parameters : [];
  return parameters.length === count ? parameters.map((it) => substitute(it.type, substitutionOf(type))) : [];
}

/** A subject that is tested more than once is first put in a local, so that its calls appear once. */
export function withSubject(context: Context, value: Typed, use: (subject: Typed) => Typed): Typed {
  const { expr } = value;
  const isPlain = (it: Expr | undefined): boolean =>
    !it || it.kind === "local" || it.kind === "this" || it.kind === "literal" || (it.kind === "name" && isPlain(it.on));
  if (isPlain(expr)) return use(value);
  const subject = declareLocal(context, "", value.type);
  const result = use(subject);
  const items: Expr[] = [{ kind: "assign", to: subject.expr, value: expr }, result.expr];
  return { expr: { kind: "block", items }, type: result.type };
}

export function bindIs(context: Context, { value, pattern }: Syntax & { readonly kind: "is" }): Typed {
  return withSubject(context, bind(context, value), (subject) => ({
    expr: bindPattern(context, pattern, subject),
    type: libraryType(context.table, "bool"),
  }));
}

/** The test that a pattern makes: `==` for a constant, and otherwise unknown but for the variables that it sets. */
export function bindPattern(context: Context, pattern: PatternSyntax, subject: Typed): Expr {
  const { operator, operands = [], value } = pattern;
  if (operator && operator !== "compare") {
    const tests = operands.map((it) => bindPattern(context, it, subject));
    return { kind: "operator", operator: operator === "not" ? "!" : operator === "and" ? "&&" : "||", operands: tests };
  }
  if (value) {
    const meaning = meaningOf(context, value, AS_VALUE_OR_TYPE);
    const constant = asValue(context, meaning, subject.type).expr;
    const isLibraryConstant = value.kind === "name" && value.on !== undefined && meaning.kind === "value";
    if (operator || (meaning.kind === "type" && !isLibraryConstant)) return { kind: "other", items: [subject.expr] };
    return { kind: "operator", operator: "==", operands: [subject.expr, constant] };
  }
  const isVar = !pattern.type && !pattern.properties?.length && !pattern.positions?.length;
  const type = pattern.type ? bindType(context, pattern.type) : isVar ? subject.type : underlying(subject.type);
  const narrowed = { expr: subject.expr, type };
  const parts = partsOf(context, type, pattern.positions?.length ?? 0);
  const element: Typed = {
    expr: { kind: "index", on: subject.expr },
    type: pattern.elements ? elementOf(type, context.table) : UNKNOWN,
  };
  const items = [
    ...(pattern.positions?.length ? deconstruction(context, narrowed, pattern.positions.length) : []),
    ...(pattern.properties ?? []).map((it) => bindPattern(context, it.pattern, bindPath(context, it.path, narrowed))),
    ...(pattern.positions ?? []).map((it, index) =>
      bindPattern(context, it, partOf(subject.expr, index, parts[index] ?? UNKNOWN)),
    ),
    ...(pattern.elements ?? []).map((it) => bindPattern(context, it, it.isSlice ? narrowed : element)),
    ...(pattern.variable ? [assignTo(context, pattern.variable, narrowed, type)] : []),
  ];
  return { kind: "other", items: items.length > 0 ? items : [subject.expr] };
}

function bindPath(context: Context, path: NameSyntax, subject: Typed): Typed {
  const { expr, type } = path.on?.kind === "name" ? bindPath(context, path.on, subject) : subject;
  return asValue(
    context,
    memberName(context, path, NONE, AS_VALUE, { kind: "value", expr, type: underlying(type) }),
    UNKNOWN,
  );
}

import type { QuerySyntax, SwitchSyntax, Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Expr } from "../../../../schemas/expression.ts";
import { switchChain } from "../../../../schemas/switch-chain.ts";
import { needsTarget } from "./bind-arguments.ts";
import { declareFunction } from "./bind-function.ts";
import { commonType } from "./bind-operator.ts";
import { assignTo, bindPattern, withSubject } from "./bind-pattern.ts";
import { bind, bindType, type Context, declareLocal, type Local, nested, type Typed, untyped } from "./context.ts";
import { elementOf, findMembers, typeOfMember } from "./hierarchy.ts";
import { callByShape, converted } from "./implied-call.ts";
import type { Type } from "./model.ts";
import { firstKnown, isEstate, isUnknown, libraryType, underlying, UNKNOWN, withArgs } from "./types.ts";

type Of<Kind> = Syntax & { readonly kind: Kind };

/** Local functions come first in the result, since they can be called from anywhere in the block. */
export function bindBlock(outer: Context, syntax: Of<"block" | "sequence">): Typed {
  const context = syntax.kind === "block" ? nested(outer) : outer;
  const functions: { readonly local: Local; readonly syntax: Syntax }[] = [];
  for (const item of syntax.items)
    if (item.kind === "function" && item.name)
      functions.push({ local: declareFunction(context, item.name, item), syntax: item });
  const definitions: Expr[] = [];
  const statements: Expr[] = [];
  for (const item of syntax.items) {
    const next = functions[definitions.length];
    if (next?.syntax === item)
      definitions.push({ kind: "assign", to: next.local.expr, value: bind(context, item).expr });
    // A declaration without a value assigns nothing.
    else if (item.kind === "declare") declareLocal(context, item.name, bindType(context, item.type));
    else statements.push(bind(context, item).expr);
  }
  // The copy also drops the room that a growing list keeps.
  const items = definitions.concat(statements);
  return untyped(syntax.optional ? { kind: "block", items, optional: true } : { kind: "block", items });
}

function eachOf(context: Context, source: Typed): Typed {
  const { table, self } = context;
  const enumerator = callByShape(context, source, "GetEnumerator", 0);
  const current = enumerator?.call && findMembers(enumerator.type, "Current", table, self)[0];
  return {
    expr: { kind: "index", on: enumerator?.call ?? source.expr },
    type: current ? typeOfMember(current) : elementOf(source.type, table),
  };
}

/** A query over a type of the estate that is no sequence, such as `Option<T>`, ranges over its last type argument. */
function isQueryable(context: Context, { type }: Typed): boolean {
  return isEstate(type) && type.args.length > 0 && isUnknown(elementOf(type, context.table));
}

export function bindForeach(outer: Context, syntax: Of<"foreach">): Typed {
  const context = nested(outer);
  const step = assignTo(context, syntax.variable, eachOf(context, bind(context, syntax.source)));
  return untyped({ kind: "block", items: [step, bind(context, syntax.body).expr], optional: true });
}

export function bindExit(context: Context, { kind, value, at }: Of<"return" | "yield" | "throw">): Typed {
  if (at) context.output.place = at;
  const expected = context.returns?.expected ?? UNKNOWN;
  if (kind === "throw")
    return untyped({ kind, value: value && bind(context, value, libraryType(context.table, "Exception")).expr });
  if (!value) return untyped({ kind: "return" });
  const { expr, type } = bind(context, value, kind === "yield" ? elementOf(expected, context.table) : expected);
  context.returns?.seen.push(type);
  if (kind === "return") return untyped({ kind, value: converted(context, { expr, type }, expected) });
  return untyped({
    kind: "block",
    items: [{ kind: "return", value: { kind: "array", items: [expr] } }],
    optional: true,
  });
}

/** A branch such as `[]` or `new()` takes its type from the other. */
export function bindIf(context: Context, syntax: Of<"if">, expected: Type): Typed {
  const test = bind(context, syntax.test).expr;
  const early =
    syntax.whenFalse && needsTarget(syntax.whenTrue) ? bind(context, syntax.whenFalse, expected) : undefined;
  const whenTrue = bind(context, syntax.whenTrue, firstKnown([expected, early?.type ?? UNKNOWN]));
  const whenFalse =
    early ?? (syntax.whenFalse && bind(context, syntax.whenFalse, firstKnown([expected, whenTrue.type])));
  return {
    expr: { kind: "if", test, whenTrue: whenTrue.expr, whenFalse: whenFalse?.expr },
    type: commonType(context, whenTrue.type, whenFalse?.type ?? UNKNOWN),
  };
}

export function bindSwitch(outer: Context, syntax: SwitchSyntax, expected: Type): Typed {
  return withSubject(outer, bind(outer, syntax.value), (subject) => {
    // A statement's sections share their locals.
    const shared = nested(outer);
    let wanted = expected;
    const arms = syntax.arms.map(({ cases, body }) => {
      const context = body.kind === "sequence" ? shared : nested(outer);
      const tests = cases.map(({ pattern, when }): Expr | undefined => {
        const parts = [pattern && bindPattern(context, pattern, subject), when && bind(context, when).expr];
        return join(
          "&&",
          parts.filter((it) => it !== undefined),
        );
      });
      const test = tests.includes(undefined)
        ? undefined
        : join(
            "||",
            tests.filter((it) => it !== undefined),
          );
      const bound = bind(context, body, wanted);
      wanted = firstKnown([wanted, bound.type]);
      return { test, expr: bound.expr, type: bound.type };
    });
    const chain = switchChain(
      arms.flatMap(({ test, expr }) => (test ? { test, whenTrue: expr } : [])),
      arms.find((arm) => !arm.test)?.expr,
    );
    return { expr: chain ?? { kind: "other", items: [] }, type: firstKnown(arms.map((arm) => arm.type)) };
  });
}

function join(operator: "&&" | "||", operands: readonly Expr[]): Expr | undefined {
  return operands.length > 1 ? { kind: "operator", operator, operands } : operands[0];
}

/** Range variables are locals that take each element in turn. */
export function bindQuery(outer: Context, syntax: QuerySyntax): Typed {
  const context = nested(outer);
  const { table } = context;
  const items: Expr[] = [];
  let result = UNKNOWN;
  let sequence = "IEnumerable";
  let wrapper: Type | undefined;
  for (const { clause, variable = "", into, type, values } of syntax.clauses) {
    const [head, ...rest] = values;
    const first = head && bind(context, head);
    let range = UNKNOWN;
    if (first && (clause === "from" || clause === "join" || clause === "let")) {
      if (items.length === 0 && /Queryable$|^DbSet$/.test(first.type.name)) sequence = "IQueryable";
      const isWrapped = clause !== "let" && isQueryable(context, first);
      if (isWrapped) wrapper ??= first.type;
      const value =
        clause === "let"
          ? first
          : isWrapped
            ? { expr: first.expr, type: first.type.args.at(-1) ?? UNKNOWN }
            : eachOf(context, first);
      range = type ? bindType(context, type) : value.type;
      items.push({ kind: "assign", to: declareLocal(context, variable, range).expr, value: value.expr });
    } else if (first) items.push(first.expr);
    const others = rest.map((it) => bind(context, it));
    items.push(...others.map((it) => it.expr));
    if (into) declareLocal(context, into, libraryType(table, "IEnumerable", [range]));
    if (clause === "into") declareLocal(context, variable, result);
    if (clause === "select") result = first?.type ?? UNKNOWN;
    if (clause === "group")
      result = libraryType(table, "IGrouping", [others[0]?.type ?? UNKNOWN, first?.type ?? UNKNOWN]);
  }
  const wrapped = wrapper && withArgs(underlying(wrapper), [...wrapper.args.slice(0, -1), result]);
  return { expr: { kind: "other", items }, type: wrapped ?? libraryType(table, sequence, [result]) };
}

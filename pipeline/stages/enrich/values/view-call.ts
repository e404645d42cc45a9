import type { Attribute } from "../../../../schemas/bound.ts";
import type { Arguments, ElementExpr, Expr, TypeRef } from "../../../../schemas/expression.ts";
import { nameAt, positionOf, type Site } from "../code/body.ts";
import { calledName } from "../code/code-index.ts";
import { isAmbient } from "../code/code-symbol.ts";
import { resolveType } from "./frames.ts";
import { type Call, type Env, evaluate, once, unknown, type Value } from "./value.ts";

export function viewCall(expr: Site["expr"], env: Env): Call {
  const site: Site = { ...env.point, expr };
  const name = nameAt(site);
  const created = expr.kind === "new" ? expr.type : undefined;
  const given: Arguments =
    expr.kind === "name" ? { args: [] } : expr.kind === "element" ? { args: [propsOf(expr)] } : expr;
  const resolve = (type: TypeRef): TypeRef => resolveType(type, env.frame) ?? type;
  const typeArgs = once(() => (created?.args ?? name?.typeArgs ?? []).map(resolve));
  const receiverType = once(() => name?.onType && resolve(name.onType));
  const target = env.frame.machine.code.symbols.get(created?.symbol ?? name?.target);
  const isGlobal = target !== undefined && isAmbient(target);
  const values: (Value | undefined)[] = [];
  return {
    expr,
    env,
    holder: env.point.holder,
    at: positionOf(site),
    name: calledName(site),
    target: isGlobal ? undefined : target,
    library: isGlobal ? "global" : (created?.library ?? name?.library),
    argCount: given.args.length,
    // Lazy, because resolving a type parameter can evaluate a caller's receiver.
    get typeArgs() {
      return typeArgs();
    },
    get receiverType() {
      return receiverType();
    },
    callee: once(() => evaluate(expr.kind === "call" ? expr.callee : expr.kind === "element" ? expr.tag : name, env)),
    receiver: once(() => evaluate(name?.on, env)),
    init: once(() => evaluate(expr.kind === "new" ? expr.init : undefined, env)),
    arg(index, parameter) {
      const named = parameter === undefined ? -1 : (given.names?.indexOf(parameter) ?? -1);
      if (named < 0 && parameter !== undefined && given.names?.[index]) return [];
      const position = named < 0 ? index : named;
      return (values[position] ??= argumentAt(given.args, position, env));
    },
  };
}

export function viewAttribute(attribute: Attribute, env: Env): Call {
  return viewCall({ ...attribute, kind: "new" }, env);
}

function propsOf({ attributes, children }: ElementExpr): Expr {
  const content = children.length > 0 ? [{ name: "children", value: { kind: "array", items: children } as const }] : [];
  return { kind: "object", properties: [...attributes, ...content] };
}

function argumentAt(args: readonly Expr[], index: number, env: Env): Value {
  const start = args.findIndex((arg) => arg.kind === "spread");
  const spread = args[start];
  if (spread?.kind !== "spread" || index < start) return evaluate(args[index], env);
  return evaluate(spread.value, env).flatMap((atom) => {
    if (atom.kind === "array") return atom.items()[index - start] ?? [];
    return unknown("", atom.kind === "unknown" && atom.open);
  });
}

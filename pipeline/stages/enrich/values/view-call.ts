import type { Attribute } from "../../../../schemas/bound.ts";
import type { Arguments, ElementExpr, Expr, NameExpr, Position, TypeRef } from "../../../../schemas/expression.ts";
import { positionOf, type Site, siteAt } from "../code/body.ts";
import { calledName } from "../code/code-index.ts";
import { type CodeSymbol, isAmbient } from "../code/code-symbol.ts";
import { resolveType } from "./frames.ts";
import { type Call, type Env, evaluate, unknown, type Value } from "./value.ts";

const NO_ARGUMENTS: Arguments = { args: [] };

export function viewCall(expr: Site["expr"], env: Env): Call {
  return new CallView(expr, env);
}

/** A spread alone would lose the lazy fields. */
export function alteredCall(call: Call, changes: Partial<Call>): Call {
  return { ...call, typeArgs: call.typeArgs, receiverType: call.receiverType, ...changes };
}

/** A class, because an object literal with getters is many times slower to make. */
class CallView implements Call {
  readonly expr: Site["expr"];
  readonly env: Env;
  readonly holder: CodeSymbol;
  readonly at: Position;
  readonly name: string;
  readonly target: CodeSymbol | undefined;
  readonly library: string | undefined;
  readonly argCount: number;
  readonly #named: NameExpr | undefined;
  readonly #given: Arguments;
  #typeArgs: readonly TypeRef[] | undefined;
  #receiverType: TypeRef | undefined;
  #callee: Value | undefined;
  #receiver: Value | undefined;
  #init: Value | undefined;
  #values: (Value | undefined)[] | undefined;

  constructor(expr: Site["expr"], env: Env) {
    const { symbols } = env.frame.machine.code;
    const site = siteAt(symbols, env.point, expr);
    const created = expr.kind === "new" ? expr.type : undefined;
    const target = created ? symbols.get(created.symbol) : site.target;
    const isGlobal = target !== undefined && isAmbient(target);
    this.#named = site.name;
    this.#given = expr.kind === "name" ? NO_ARGUMENTS : expr.kind === "element" ? { args: [propsOf(expr)] } : expr;
    this.expr = expr;
    this.env = env;
    this.holder = site.holder;
    this.at = positionOf(site);
    this.name = calledName(site);
    this.target = isGlobal ? undefined : target;
    this.library = isGlobal ? "global" : (created?.library ?? site.name?.library);
    this.argCount = this.#given.args.length;
  }

  // Lazy, because resolving a type parameter can evaluate a caller's receiver.
  get typeArgs(): readonly TypeRef[] {
    const written = this.expr.kind === "new" ? this.expr.type.args : this.#named?.typeArgs;
    return (this.#typeArgs ??= written?.map((type) => resolveType(type, this.env.frame) ?? type) ?? []);
  }

  get receiverType(): TypeRef | undefined {
    return (this.#receiverType ??= resolveType(this.#named?.onType, this.env.frame));
  }

  readonly callee = (): Value => {
    const { expr } = this;
    const called = expr.kind === "call" ? expr.callee : expr.kind === "element" ? expr.tag : this.#named;
    return (this.#callee ??= evaluate(called, this.env));
  };

  readonly receiver = (): Value => (this.#receiver ??= evaluate(this.#named?.on, this.env));

  readonly init = (): Value =>
    (this.#init ??= evaluate(this.expr.kind === "new" ? this.expr.init : undefined, this.env));

  readonly arg = (index: number, parameter?: string): Value => {
    const { args, names } = this.#given;
    const named = parameter === undefined ? -1 : (names?.indexOf(parameter) ?? -1);
    if (named < 0 && parameter !== undefined && names?.[index]) return [];
    const position = named < 0 ? index : named;
    return ((this.#values ??= [])[position] ??= argumentAt(args, position, this.env));
  };
}

export function viewAttribute(attribute: Attribute, env: Env): Call {
  const { type, target, args, names, line, column } = attribute;
  return viewCall({ kind: "new", type, target, args, names, line, column }, env);
}

function propsOf({ attributes, children }: ElementExpr): Expr {
  const content = children.length > 0 ? [{ name: "children", value: { kind: "array", items: children } as const }] : [];
  return { kind: "object", properties: [...attributes, ...content] };
}

function argumentAt(args: readonly Expr[], index: number, env: Env): Value {
  const start = args.findIndex((arg) => arg.kind === "spread");
  const spread = start < 0 ? undefined : args[start];
  if (spread?.kind !== "spread" || index < start) return evaluate(args[index], env);
  return evaluate(spread.value, env).flatMap((atom) => {
    if (atom.kind === "array") return atom.items()[index - start] ?? [];
    return unknown("", atom.kind === "unknown" && atom.open);
  });
}

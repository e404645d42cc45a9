import type { FunctionExpr, TypeRef } from "../../../../schemas/expression.ts";
import type { Site } from "../code/body.ts";
import { type CodeSymbol, declaringType } from "../code/code-symbol.ts";
import { isOpenValue } from "../values/alternatives.ts";
import { callFrame, frameOf, lambdaFrame, rootFrame } from "../values/frames.ts";
import { isReachable } from "../values/truth.ts";
import { type Call, evaluate, type Frame, type Machine, type Value } from "../values/value.ts";
import { viewCall } from "../values/view-call.ts";
import type { Activation } from "./call-graph.ts";

export interface Step {
  readonly activation: Activation;
  readonly site: Site;
  /** The site calls this lambda of the next step's symbol, and not the symbol. */
  readonly enters?: FunctionExpr;
}

/** Outermost first. */
export type Chain = readonly [Step, ...Step[]];

/**
 * The last step's call as it is when reached through the steps before it, outermost first. Undefined where the
 * arguments rule that out.
 */
export function enterChain(chain: Chain, machine: Machine): Call | undefined {
  let call: Call | undefined;
  for (const [index, { activation, site }] of chain.entries()) {
    const frame = call
      ? frameFor(activation, call, chain[index - 1]?.enters)
      : rootFrame(machine, activation.symbol, true, activation.self);
    const env = { frame, point: site };
    if (!isReachable(env)) return undefined;
    call = viewCall(site.expr, env);
  }
  return call;
}

function frameFor(activation: Activation, call: Call, lambda: FunctionExpr | undefined): Frame {
  const made = lambda && call.callee().find((it) => it.kind === "lambda" && it.expr === lambda);
  if (made?.kind === "lambda") return lambdaFrame(made.expr, made.env.frame, call);
  const { symbol } = activation;
  const closure = (): Frame | undefined => {
    const enclosing = symbol.owner && frameOf(symbol.owner, call.env.frame);
    return (
      enclosing ?? call.callee().flatMap((it) => (it.kind === "symbol" && it.symbol === symbol ? [it.closure] : []))[0]
    );
  };
  return callFrame(symbol, call, () => selfFor(activation, call), closure);
}

function selfFor({ symbol, self }: Activation, call: Call): Value {
  const type = self ?? declaringType(symbol);
  if (call.expr.kind === "new") return evaluate(call.expr, call.env);
  const receiver = call.receiver();
  if (!type) return receiver;
  if (receiver.length === 0) return call.env.frame.self();
  const { hierarchy } = call.env.frame.machine.code;
  const fitting = receiver.filter(
    (atom) => atom.kind === "instance" && (self ? atom.symbol === self : hierarchy.lineage(atom.symbol).includes(type)),
  );
  if (fitting.length > 0) return fitting;
  return [call.env.frame.machine.instanceOf(type, typeArgumentsOf(type, call), isOpenValue(receiver))];
}

/** `Repository<T> : IRepository<T>`, called as an `IRepository<Order>`, has `Order` for `T`. */
function typeArgumentsOf(type: CodeSymbol, { receiverType, env }: Call): TypeRef[] | undefined {
  const view = env.frame.machine.code.hierarchy.supertypes(type).find(({ symbol }) => symbol === receiverType?.symbol);
  return type.typeParameters?.map((name) => {
    const index = view?.args?.findIndex((arg) => arg.parameter && arg.name === name) ?? -1;
    return receiverType?.args?.[index] ?? { name: "" };
  });
}

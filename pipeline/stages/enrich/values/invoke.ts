import type { FunctionExpr } from "../../../../schemas/expression.ts";
import { onlyWhen, union } from "./alternatives.ts";
import { callFrame, lambdaFrame } from "./frames.ts";
import { conditionsOf, runs, scopesOf } from "./truth.ts";
import { type Atom, type Call, evaluate, type Frame, type Machine, unknown, type Value } from "./value.ts";

// Counted from the outermost caller, so it has to leave room for the wrappers in between.
const MAX_DEPTH = 20;

/** What a function or lambda of the estate returns for a call. */
export function invoke(callee: Atom, call: Call): Value {
  if (callee.kind === "lambda") return returnedBy(lambdaFrame(callee.expr, callee.env.frame, call), callee.expr);
  const exported = callee.kind === "symbol" && call.env.frame.machine.code.symbols.get(callee.symbol.exports?.default);
  if (exported && exported.kind !== "file") return invoke({ kind: "symbol", symbol: exported }, call);
  if (callee.kind !== "symbol" || !callee.symbol.body || isRecursive(callee, call)) return unknown(call.name);
  return returnedBy(callFrame(callee.symbol, call, callee.self ?? (() => []), () => callee.closure));
}

/** What a function returns to a library that calls it. */
export function resultOf(callback: Atom, machine: Machine): Value {
  if (callback.kind === "lambda")
    return returnedBy(lambdaFrame(callback.expr, callback.env.frame, undefined), callback.expr);
  return callback.kind === "symbol" ? returnedBy(machine.restingFrame(callback.symbol)) : [];
}

function isRecursive(callee: Extract<Atom, { kind: "symbol" }>, call: Call): boolean {
  let entered = 0;
  for (let frame: Frame | undefined = call.env.frame; frame; frame = frame.call?.env.frame) {
    if (frame.holder === callee.symbol && !frame.lambda) entered += 1;
  }
  return entered > 1;
}

export function returnedBy(frame: Frame, lambda?: FunctionExpr): Value {
  if (frame.depth > MAX_DEPTH) return unknown(frame.holder.name);
  const values: Value[] = [];
  for (const point of frame.machine.code.body(frame.holder).returns) {
    if (point.lambda !== lambda) continue;
    const all = scopesOf(point.scope);
    const inside = all.slice(
      0,
      all.findIndex((scope) => scope.kind === "lambda" || scope.kind === "top"),
    );
    if (inside.some((scope) => runs(scope, frame) === false)) continue;
    values.push(onlyWhen(evaluate(point.value, { frame, point }), conditionsOf(inside, frame)));
    if (inside.every((scope) => runs(scope, frame))) break;
  }
  const value = union(values);
  return value.length > 0 ? value : unknown(frame.holder.name);
}

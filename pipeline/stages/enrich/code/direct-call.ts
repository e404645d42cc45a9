import type { CallExpr } from "../../../../schemas/expression.ts";

/** `fn.call(self, a)`, and a saga's `call(fn, a)`, as the `fn(a)` that they come to. Any other call as it is. */
export function directCall(call: CallExpr): CallExpr {
  const { callee, args } = call;
  const [first, ...rest] = args;
  if (callee.kind !== "name" || callee.target || !first) return call;
  if (callee.name === "call" && callee.on?.kind === "name" && callee.on.target?.endsWith("().")) {
    return { kind: "call", callee: callee.on, args: rest };
  }
  const isEffect = /^(call|fork|spawn)$/.test(callee.name) && callee.library?.includes("redux-saga");
  return isEffect && first.kind === "name" ? { kind: "call", callee: first, args: rest } : call;
}

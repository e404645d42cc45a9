import type { CallExpr } from "../../../../schemas/expression.ts";

/** `fn.call(self, a)`, and a saga's `call(fn, a)`, as the `fn(a)` that they come to. Any other call as it is. */
export function directCall(call: CallExpr): CallExpr {
  const { callee, args } = call;
  const first = args[0];
  if (!first || callee.kind !== "name" || callee.target) return call;
  if (callee.name === "call" && callee.on?.kind === "name" && callee.on.target?.endsWith("().")) {
    return { kind: "call", callee: callee.on, args: args.slice(1) };
  }
  const isEffect = callee.library?.includes("redux-saga") && /^(call|fork|spawn)$/.test(callee.name);
  return isEffect && first.kind === "name" ? { kind: "call", callee: first, args: args.slice(1) } : call;
}

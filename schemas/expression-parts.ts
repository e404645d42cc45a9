import type { Expr } from "./expression.ts";

/** The expressions directly inside one. */
export function partsOf(expr: Expr): readonly (Expr | undefined)[] {
  switch (expr.kind) {
    case "name":
      return [expr.on];
    case "call":
      return [expr.callee, ...expr.args];
    case "new":
      return [...expr.args, expr.init];
    case "function":
      return [expr.body];
    case "element":
      return [expr.tag, ...expr.attributes.map((it) => it.value), ...expr.children];
    case "assign":
      return [expr.to, expr.value];
    case "if":
      return [expr.test, expr.whenTrue, expr.whenFalse];
    case "concat":
      return expr.parts;
    case "object":
      return expr.properties.map((it) => it.value);
    case "array":
    case "block":
    case "other":
      return expr.items;
    case "index":
      return [expr.on, expr.key];
    case "operator":
      return expr.operands;
    case "spread":
    case "return":
    case "throw":
      return [expr.value];
    default:
      return [];
  }
}

import type { Expr } from "../../../../schemas/expression.ts";
import type { Body } from "../code/body.ts";

const MAX_LOCALS = 100;
const PURE_CALL = /^(isNullOr(Empty|WhiteSpace)|to(Upper|Lower)(Case|Invariant)?|trim|toString)$/i;

/**
 * Whether a test depends only on arguments and constants. The expression form does not show every way in which state
 * changes, such as `count++` or a framework's binding, so deciding any other test could lose an edge without a trace.
 */
export function isDecidable(
  test: Expr | undefined,
  body: Body,
  cursors: ReadonlySet<object> | undefined,
  seen: Set<number> = new Set(),
): boolean {
  const holds = (part: Expr | undefined): boolean => isDecidable(part, body, cursors, seen);
  switch (test?.kind) {
    case undefined:
    case "literal":
    case "type":
      return true;
    case "operator":
      return test.operands.every(holds);
    case "if":
      return [test.test, test.whenTrue, test.whenFalse].every(holds);
    case "name":
      return holds(test.on);
    case "index":
      return cursors !== undefined && (test.key ? holds(test.on) && holds(test.key) : cursors.has(test));
    case "call":
      return (
        test.callee.kind === "name" && PURE_CALL.test(test.callee.name) && [test.callee, ...test.args].every(holds)
      );
    case "local": {
      // One that was met before holds, or the whole test has already failed.
      if (seen.has(test.slot)) return true;
      const writes = body.writes.get(test.slot) ?? [];
      if (seen.add(test.slot).size > MAX_LOCALS) return false;
      // A local that starts as a literal is a counter or a flag.
      return writes.length < 2 && writes.every(({ value }) => value.kind !== "literal" && holds(value));
    }
    default:
      return false;
  }
}

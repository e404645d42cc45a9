import type { Expr } from "../../../../schemas/expression.ts";
import type { Finding, RuleContext } from "./rule.ts";

export function deadEnds({ symbols, bound, live, isOwn, outgoing, incoming }: RuleContext): Finding[] {
  const bodies = new Map<string, Expr>();
  for (const { declarations } of bound.files) {
    for (const { id, body } of declarations) if (body && (isUnwritten(body) || isInert(body))) bodies.set(id, body);
  }
  const reached = symbols.filter(({ symbol, kind }) => (kind === "method" || kind === "function") && live[symbol]);
  return reached.flatMap(({ symbol, id, kind, name }): Finding[] => {
    const body = bodies.get(id);
    if (!body || !isOwn(symbol)) return [];
    const isStub = isUnwritten(body);
    if (!isStub && outgoing(symbol).some(({ runs }) => runs)) return [];
    // One that subclasses override is a hook, and one that no code here runs only satisfies a library's interface.
    const uses = incoming(symbol);
    if (uses.some(({ relation }) => relation === "overrides") || !uses.some(({ runs }) => runs)) return [];
    const what = isStub ? "only says that it is not implemented" : "calls nothing and changes nothing";
    return [
      {
        fingerprint: `dead_end ${id}`,
        rule: "dead_end",
        severity: "info",
        symbol,
        confidence: "inferred",
        message: `The ${kind} ${name} is reached, and ${what}.`,
      },
    ];
  });
}

function isUnwritten(expr: Expr): boolean {
  if (expr.kind === "block") return expr.items.length === 1 && expr.items.every(isUnwritten);
  if (expr.kind === "return") return expr.value !== undefined && isUnwritten(expr.value);
  return expr.kind === "throw" && expr.value?.kind === "new" && expr.value.type.name === "NotImplementedException";
}

/** It works on its own locals at most. What names a member or gives a result is data. */
function isInert(expr: Expr): boolean {
  switch (expr.kind) {
    case "literal":
    case "local":
      return true;
    case "name":
      return expr.name === "CompletedTask";
    case "assign":
      return expr.to.kind === "local" && isInert(expr.value);
    case "return":
      return !expr.value || (expr.value.kind === "name" && isInert(expr.value));
    case "if":
      return isInert(expr.test) && isInert(expr.whenTrue) && (!expr.whenFalse || isInert(expr.whenFalse));
    case "block":
    case "other":
      return expr.items.every(isInert);
    case "concat":
      return expr.parts.every(isInert);
    case "operator":
      return expr.operands.every(isInert);
    default:
      return false;
  }
}

import type { Declaration } from "../../../../../schemas/bound.ts";
import { isTypeKind, type Relation } from "../../../../../schemas/vocabulary.ts";
import { isCallableKind } from "./kind-of.ts";
import type { Links } from "./link-symbols.ts";
import type { Occurrence } from "./place-occurrences.ts";

/** Parentheses, perhaps after type arguments or a macro's mark. */
const CALL = /^(?:!|\?\.|(?:::)?<[^()]{0,200}>|\[[^()]{0,200}\])?\s*\(/;

/** SCIP does not tell a call from a mention, so the text around the name does. A constructor call uses the type. */
export function readUse(
  at: Occurrence,
  meant: Declaration,
  lines: readonly string[],
  links: Links,
): { target: Declaration; relation: Relation } {
  const { before, after } = textAround(at, lines);
  const type = meant.kind === "constructor" && links.declaration(meant.parent);
  if (type && (at.text !== meant.name || at.text === type.name)) return { target: type, relation: "constructs" };
  const isCall = CALL.test(after);
  if (!isTypeKind(meant.kind)) {
    const isDecorator = isCallableKind(meant.kind) && /^\s*@[\w.]*$/.test(before) && !after.startsWith(".");
    return { target: meant, relation: isCall || isDecorator ? "calls" : "references" };
  }
  const isMade =
    isCall ||
    (/\bnew\s+[\w.]*$/.test(before) && !after.startsWith(".")) ||
    (meant.kind === "struct" && after.startsWith("{"));
  return { target: meant, relation: isMade ? "constructs" : "references" };
}

export function textAround(
  { line, column, text = "" }: Occurrence,
  lines: readonly string[],
): { before: string; after: string } {
  const whole = lines[line - 1] ?? "";
  const end = column - 1 + text.length;
  return { before: whole.slice(Math.max(0, column - 81), column - 1), after: whole.slice(end, end + 220) };
}

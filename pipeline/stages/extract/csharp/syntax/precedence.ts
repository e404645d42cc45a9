import { isAttached, type Parser, peek } from "./parser.ts";
import { wordsOf } from "./tokens.ts";

const LEVELS = [
  "??",
  "||",
  "&&",
  "|",
  "^",
  "&",
  "== !=",
  "< > <= >= is as",
  "<< >> >>>",
  "+ -",
  "* / %",
  "switch with",
  "..",
];

/** Higher binds tighter. */
export const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  LEVELS.flatMap((operators, index) => wordsOf(operators).map((it) => [it, index + 1] as const)),
);
export const LOOSEST = 1;
export const SHIFT = PRECEDENCE.get("<<") ?? 0;

export const ASSIGNMENTS: ReadonlySet<string> = new Set(wordsOf("= += -= *= /= %= &= |= ^= <<= >>= >>>= ??="));

/** The operator that starts at the current token, which joins the tokens of a shift to the right. */
export function operatorAt(parser: Parser): string {
  if (parser.type === "identifier") return parser.texts[parser.at] === "with" && peek(parser, 1) === "{" ? "with" : "";
  if (parser.type !== ">" || !isAttached(parser, parser.at + 1)) return parser.type;
  if (peek(parser, 1) !== ">") return peek(parser, 1) === ">=" ? ">>=" : ">";
  const third = isAttached(parser, parser.at + 2) ? peek(parser, 2) : "";
  return third === ">" ? ">>>" : third === ">=" ? ">>>=" : ">>";
}

export function tokensIn(operator: string): number {
  return operator.startsWith(">>") ? operator.lastIndexOf(">") + 1 : 1;
}

import { matchAt } from "../../../text/match-at.ts";
import { isExpression } from "../csharp/syntax/parse-file.ts";
import { copy, type Cursor, endOf, glue, type Piece } from "./cursor.ts";
import { isTransition, skipBrackets, skipExpression } from "./skip-code.ts";

/** `__attribute(name, text, code)`, with `null` for what the attribute lacks. */
const ATTRIBUTE = "__attribute";

const NAME = /[^\s=>/"'<]+/y;
const TEXT_DIRECTIVE = /^@(formname|bind[\w-]*:(event|format))$/;
const MODEL_PATH = /^asp-(validation-)?for$/;

/** Reads a tag's attributes as arguments, and stops at its `>` or `/>`. Only those that matter are kept for HTML. */
export function scanAttributes(cursor: Cursor, isComponent: boolean): Piece[] {
  const { text, out } = cursor;
  const pieces: Piece[] = [];
  cursor.out = pieces;
  for (;;) {
    cursor.at += matchAt(text, /(?:\s|@\*[^]*?\*@|\/(?!>)|["'=])*/y, cursor.at).length;
    const origin = cursor.at;
    const name = matchAt(text, NAME, origin);
    if (!name) break;
    const isBareCode = name.startsWith("@") && !/^@(on[a-z]+|bind|ref|key|attributes|rendermode|formname)\b/.test(name);
    const count = pieces.length;
    glue(cursor, `, ${ATTRIBUTE}(${JSON.stringify(isBareCode ? "" : name)}, `, origin);
    if (!isBareCode) cursor.at += name.length;
    const equals = matchAt(text, /\s*=\s*/y, cursor.at);
    cursor.at += equals.length;
    let hasCode = false;
    if (equals || isBareCode) hasCode = scanValue(cursor, isBareCode ? "" : name, isComponent);
    else glue(cursor, "null, null");
    glue(cursor, ")");
    if (!isComponent && !hasCode && !name.startsWith("asp-") && name !== "method") pieces.length = count;
  }
  cursor.out = out;
  return pieces;
}

/** Returns whether the value holds code. */
function scanValue(cursor: Cursor, name: string, isComponent: boolean): boolean {
  const { text } = cursor;
  const quote = matchAt(text, /["']/y, cursor.at);
  const start = cursor.at + quote.length;
  const isCode = name.startsWith("@") && !TEXT_DIRECTIVE.test(name);
  if (quote && text[start] !== "@" && (isCode || isComponent || MODEL_PATH.test(name))) {
    const end = endOfCode(text, start, quote);
    const code = text.slice(start, end);
    if (!code.includes("@") && !code.includes("//") && isExpression(code)) {
      cursor.at = end + 1;
      glue(cursor, isCode ? "null, " : MODEL_PATH.test(name) ? "null, Model." : `${JSON.stringify(code)}, `, start);
      copy(cursor, start, end);
      return true;
    }
  }

  const isEnd = (at: number): boolean => (quote ? text[at] === quote : matchAt(text, /\s|\/?>/y, at) !== "");
  const parts: (string | readonly [number, number])[] = [];
  let index = start;
  while (index < text.length && !isEnd(index)) {
    const end = isTransition(text, index) ? skipExpression(text, index + 1) : index + 1;
    const last = parts.at(-1);
    if (text.startsWith("@*", index)) index = endOf(text, "*@", index + 2);
    else if (end > index + 1) parts.push([index + 1, (index = end)]);
    else if (typeof last === "string") parts[parts.length - 1] = last + text.charAt(index++);
    else parts.push(text.charAt(index++));
  }
  cursor.at = index + quote.length;
  if (parts.every((part) => typeof part === "string")) {
    glue(cursor, `${JSON.stringify(parts.join(""))}, null`);
    return false;
  }
  glue(cursor, "null, ");
  parts.forEach((part, position) => {
    if (position > 0) glue(cursor, " + ");
    if (typeof part === "string") glue(cursor, JSON.stringify(part));
    else copy(cursor, ...part);
  });
  return true;
}

/** Inside brackets, a quote starts a C# string and does not end the attribute. */
function endOfCode(text: string, start: number, quote: string): number {
  let index = start;
  while (index < text.length && text[index] !== quote)
    index = "([{".includes(text.charAt(index)) ? skipBrackets(text, index) : index + 1;
  return index;
}

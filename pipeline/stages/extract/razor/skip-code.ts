import { matchAt } from "../../../text/match-at.ts";
import { checkDepth, endOf } from "./cursor.ts";

export const IDENTIFIER = /[\p{L}_][\p{L}\d_]*/uy;
const ALPHANUMERIC = /[\p{L}\d]/u;
const CHARACTER = /'(?:\\.[^'\n]{0,8}|[^'\n])'/y;
const STRING_START = /(?:\$+@?|@\$?)?(?:"""+|")/y;
const TYPE_ARGUMENTS = /<[\w.,<>?[\] ]+>(?=\()/y;

/** The end of the C# string, character or comment that starts here, or `at` itself. */
export function skipLiteral(text: string, at: number, strings = 0): number {
  if (text.startsWith("//", at)) return endOf(text, "\n", at);
  if (text.startsWith("/*", at)) return endOf(text, "*/", at + 2);
  if (text[at] === "'") return at + matchAt(text, CHARACTER, at).length;
  const opening = '"$@'.includes(text.charAt(at)) ? matchAt(text, STRING_START, at) : "";
  if (!opening) return at;
  const isVerbatim = opening.includes("@");
  const quotes = opening.slice(opening.indexOf('"'));
  if (quotes.length > 1 && !isVerbatim) return endOf(text, quotes, at + opening.length);
  let index = at + opening.indexOf('"') + 1;
  while (index < text.length) {
    const pair = text.slice(index, index + 2);
    if (pair === "{{" || (isVerbatim ? pair === '""' : text[index] === "\\")) index += 2;
    else if (text[index] === "{" && opening.includes("$")) index = skipBrackets(text, index, strings + 1);
    else if (text[index] === '"' || (!isVerbatim && text[index] === "\n")) return index + 1;
    else index++;
  }
  return text.length;
}

/** Just past the bracket that closes the one at `at`, which stands inside that many `strings`. */
export function skipBrackets(text: string, at: number, strings = 0): number {
  checkDepth(strings);
  let depth = 0;
  let index = at;
  do {
    const char = text.charAt(index);
    if ("([{".includes(char)) depth++;
    else if (")]}".includes(char)) depth--;
    index = Math.max(index + 1, skipLiteral(text, index, strings));
  } while (depth > 0 && index < text.length);
  return index;
}

/** The end of what follows `@` in markup: `(anything)`, or a chain of members, calls and indexes. */
export function skipExpression(text: string, at: number): number {
  if (text[at] === "(") return skipBrackets(text, at);
  let index = at + matchAt(text, /await\s+/y, at).length;
  index += matchAt(text, IDENTIFIER, index).length;
  if (index === at) return at;
  for (;;) {
    const link = matchAt(text, /[?!]?\.(?=[\p{L}_])|[?!]?(?=\[)/uy, index) || matchAt(text, TYPE_ARGUMENTS, index);
    const next = index + link.length;
    if (text[next] === "(" || text[next] === "[") index = skipBrackets(text, next);
    else if (link) index = next + matchAt(text, IDENTIFIER, next).length;
    else return index;
  }
}

/** `@` starts code unless it is doubled or stands inside an e-mail address. */
export function isTransition(text: string, at: number): boolean {
  if (text[at] !== "@" || text[at + 1] === "@" || text[at - 1] === "@") return false;
  return !ALPHANUMERIC.test(text.charAt(at - 1)) || !ALPHANUMERIC.test(text.charAt(at + 1));
}

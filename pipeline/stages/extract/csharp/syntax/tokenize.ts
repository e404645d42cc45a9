import { matchAt } from "../../../../text/match-at.ts";
import { runOf, scanQuoted, scanStringText, type StringForm } from "./scan-string.ts";
import { addToken, PUNCTUATION, type Tokens, WORD_TYPES } from "./tokens.ts";

interface Lexer extends Tokens {
  readonly text: string;
  /** The indexes of the brackets and holes that are open. */
  readonly open: number[];
  /** The string around each open hole. */
  readonly strings: StringForm[];
}

const NAME = /@?(?:[\p{L}\p{Nl}_]|\\[uU])(?:[\p{L}\p{Nl}\p{Nd}\p{Mn}\p{Mc}\p{Pc}\p{Cf}]|\\[uU])*/uy;
const NUMBER = /0[xb][\da-f_]+[ul]*|[\d_]*(\.\d[\d_]*)?(e[+-]?\d[\d_]*)?(?:([fdm])|[ul]*)/iy;
const INTERPOLATION = /(?:\$+@?|@\$)(?=")|\$+/y;
const FORMAT = /[^}"\n]*/y;
const REST_OF_LINE = /[^\n]*/y;

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const IS_WORD = Uint8Array.from(ASCII, (char) => (/\w/.test(char) ? 1 : 0));
const OPERATORS = ASCII.map((char) => PUNCTUATION.filter((it) => it.startsWith(char)));
const [SPACE, ZERO, NINE, BACKSLASH, LOWER_A] = [32, 48, 57, 92, 97];
/** The parser looks this far ahead without asking where the end is. */
const PADDING = 4;

/** Drops comments and directives. What is no C# becomes a token that no rule accepts. */
export function tokenize(text: string): Tokens {
  const lexer: Lexer = { types: [], texts: [], starts: [], partners: [], text, open: [], strings: [] };
  let at = 0;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code <= SPACE) at++;
    else if (code >= ZERO && code <= NINE) at = scanNumber(lexer, at);
    else if (code >= ASCII.length) at = /\s/.test(text.charAt(at)) ? at + 1 : scanRareName(lexer, at);
    else if (IS_WORD[code] === 1) at = scanWord(lexer, at);
    else at = scanSymbol(lexer, at);
  }
  // An error at the end belongs on the last line that has code.
  const last = lexer.starts.at(-1) ?? 0;
  for (let count = 0; count < PADDING; count++) addToken(lexer, "end", "", last);
  return lexer;
}

function scanWord(lexer: Lexer, start: number): number {
  const { text } = lexer;
  let end = start + 1;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code >= ASCII.length || code === BACKSLASH) return scanRareName(lexer, start);
    if (IS_WORD[code] === 0) break;
  }
  const word = text.slice(start, end);
  const type = text.charCodeAt(start) >= LOWER_A ? WORD_TYPES.get(word) : undefined;
  return addToken(lexer, type ?? "identifier", word, start);
}

function scanRareName(lexer: Lexer, start: number): number {
  const word = matchAt(lexer.text, NAME, start);
  if (word === "") return addToken(lexer, "unknown", lexer.text.charAt(start), start);
  return addToken(lexer, WORD_TYPES.get(word) ?? "identifier", word, start);
}

function scanNumber(lexer: Lexer, start: number): number {
  NUMBER.lastIndex = start;
  const match = NUMBER.exec(lexer.text);
  const isReal = match?.[1] ?? match?.[2] ?? match?.[3];
  return addToken(lexer, isReal ? "real_literal" : "integer_literal", match?.[0] ?? "0", start);
}

function scanSymbol(lexer: Lexer, at: number): number {
  const { text, open } = lexer;
  const next = text.charAt(at + 1);
  switch (text.charAt(at)) {
    case "(":
    case "[":
    case "{":
      open.push(lexer.types.length);
      break;
    case ")":
      if (innermost(lexer) === "(") close(lexer);
      break;
    case "]":
      if (innermost(lexer) === "[") close(lexer);
      break;
    case "}":
      while (innermost(lexer) === "(" || innermost(lexer) === "[") open.pop();
      if (innermost(lexer) === "hole_open") return closeHole(lexer, at);
      if (open.length > 0) close(lexer);
      break;
    case ".":
      if (next >= "0" && next <= "9") return scanNumber(lexer, at);
      break;
    case ";":
      abandonHole(lexer);
      break;
    case ":":
      if (next === ":" || innermost(lexer) !== "hole_open") break;
      return addToken(lexer, "hole_format", matchAt(text, FORMAT, at), at);
    case "/":
      if (next === "/") return at + matchAt(text, REST_OF_LINE, at).length;
      if (next === "*") return skipComment(lexer, at);
      break;
    case "#":
      return at + matchAt(text, REST_OF_LINE, at).length;
    case '"':
    case "'":
      return scanLiteral(lexer, at);
    case "@":
      if (next === '"') return scanLiteral(lexer, at);
      return next === "$" ? openString(lexer, at) : scanRareName(lexer, at);
    case "$":
      return openString(lexer, at);
  }
  for (const operator of OPERATORS[text.charCodeAt(at)] ?? [])
    if (operator.length === 1 || text.startsWith(operator, at)) return addToken(lexer, operator, operator, at);
  return scanRareName(lexer, at);
}

function skipComment(lexer: Lexer, at: number): number {
  const end = lexer.text.indexOf("*/", at + 2);
  return end < 0 ? addToken(lexer, "unclosed", lexer.text.slice(at), at) : end + 2;
}

function innermost({ open, types }: Lexer): string | undefined {
  return open.length > 0 ? types[open[open.length - 1] ?? 0] : undefined;
}

/** Pairs the innermost bracket with the token that comes next. */
function close(lexer: Lexer): void {
  lexer.partners[lexer.open.pop() ?? 0] = lexer.types.length;
}

function scanLiteral(lexer: Lexer, at: number): number {
  const end = scanQuoted(lexer, lexer.text, at);
  if (lexer.types.at(-1) === "unclosed") abandonHole(lexer);
  return end;
}

/** A hole that was never closed must not take the brace of the block around it. */
function abandonHole(lexer: Lexer): void {
  if (lexer.strings.length === 0 || innermost(lexer) !== "hole_open") return;
  lexer.open.pop();
  lexer.strings.pop();
}

function openString(lexer: Lexer, start: number): number {
  const { text } = lexer;
  const prefix = matchAt(text, INTERPOLATION, start) || "@";
  const at = start + prefix.length;
  const run = runOf(text, '"', at);
  if (run === 0) return addToken(lexer, "unknown", prefix, start);
  const isVerbatim = prefix.includes("@");
  const quotes = run >= 3 && !isVerbatim ? run : 1;
  addToken(lexer, "string_prefix", prefix, start);
  addToken(lexer, "string_open", text.slice(at, at + quotes), at);
  return continueString(lexer, at + quotes, { quotes, braces: quotes > 1 ? prefix.length : 1, isVerbatim });
}

function continueString(lexer: Lexer, at: number, form: StringForm): number {
  const end = scanStringText(lexer, lexer.text, at, form);
  if (lexer.types.at(-1) === "hole_open") {
    lexer.open.push(lexer.types.length - 1);
    lexer.strings.push(form);
  }
  return end;
}

function closeHole(lexer: Lexer, at: number): number {
  const form = lexer.strings.pop();
  close(lexer);
  let length = 1;
  while (form && length < form.braces && lexer.text[at + length] === "}") length++;
  const end = addToken(lexer, "hole_close", lexer.text.slice(at, at + length), at);
  return form ? continueString(lexer, end, form) : end;
}

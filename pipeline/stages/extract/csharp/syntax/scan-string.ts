import { addToken, type Tokens } from "./tokens.ts";

/** How an interpolated string is delimited. */
export interface StringForm {
  /** Three or more for a raw string. */
  readonly quotes: number;
  /** How many open a hole. */
  readonly braces: number;
  readonly isVerbatim: boolean;
}

export function runOf(text: string, char: string, at: number): number {
  let end = at;
  while (text[end] === char) end++;
  return end - at;
}

function endOfLine(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

/** A string or character without holes. One that never closes is an `unclosed` token up to the end of its line. */
export function scanQuoted(tokens: Tokens, text: string, start: number): number {
  const quotes = runOf(text, '"', start);
  let type = text[start] === "'" ? "character_literal" : "string_literal";
  let end: number;
  if (text[start] === "@") {
    type = "verbatim_string_literal";
    end = text.indexOf('"', start + 2);
    while (end >= 0 && text[end + 1] === '"') end = text.indexOf('"', end + 2);
  } else if (quotes >= 3) {
    type = "raw_string_literal";
    end = endOfRaw(text, start + quotes, quotes);
    // Looking for the end again from each later line would take quadratic time.
    if (end < 0) return addToken(tokens, "unclosed", text.slice(start), start);
  } else end = closingQuote(text, start);
  if (end < 0) return addToken(tokens, "unclosed", text.slice(start, endOfLine(text, start)), start);
  const isUtf8 = (text[end + 1] === "u" || text[end + 1] === "U") && text[end + 2] === "8";
  return addToken(tokens, type, text.slice(start, end + (isUtf8 ? 3 : 1)), start);
}

function endOfRaw(text: string, from: number, quotes: number): number {
  for (let at = text.indexOf('"', from); at >= 0; at = text.indexOf('"', at)) {
    const run = runOf(text, '"', at);
    at += run;
    if (run >= quotes) return at - 1;
  }
  return -1;
}

function closingQuote(text: string, start: number): number {
  const quote = text[start];
  for (let at = start + 1; at < text.length; at++) {
    const char = text[at];
    if (char === quote) return at;
    if (char === "\n") break;
    if (char === "\\") at++;
  }
  return -1;
}

/** Adds an interpolated string's text, and then its `string_close`, a `hole_open` or `unclosed`. */
export function scanStringText(tokens: Tokens, text: string, start: number, form: StringForm): number {
  const isRaw = form.quotes > 1;
  const isPlain = !isRaw && !form.isVerbatim;
  let [at, type, length] = [start, "unclosed", 0];
  while (at < text.length && !(isPlain && text[at] === "\n")) {
    const char = text.charAt(at);
    if (char !== '"' && char !== "{") {
      at += isPlain && char === "\\" ? 2 : 1;
      continue;
    }
    const run = runOf(text, char, at);
    const needed = char === '"' ? form.quotes : form.braces;
    const isDelimiter = isRaw ? run >= needed : (isPlain && char === '"') || run % 2 === 1;
    if (!(isPlain && char === '"')) at += isDelimiter ? run - needed : run;
    if (!isDelimiter) continue;
    [type, length] = [char === '"' ? "string_close" : "hole_open", needed];
    break;
  }
  at = Math.min(at, text.length);
  if (at > start) addToken(tokens, "string_text", text.slice(start, at), start);
  return addToken(tokens, type, text.slice(at, at + length), at);
}

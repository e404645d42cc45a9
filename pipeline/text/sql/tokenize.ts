import type { Position } from "../../../schemas/expression.ts";
import { matchAt } from "../match-at.ts";

/** Stands for an unknown part of a string, and counts as a character of an identifier. */
export const HOLE = "\uE000";

/** `any` also accepts the quoting of PostgreSQL, MySQL and SQLite. */
export type Dialect = "tsql" | "any";

export interface Token extends Position {
  readonly kind: "word" | "quoted" | "string" | "variable" | "number" | "symbol";
  /** Without its quotes. */
  readonly text: string;
  /** A symbol, or in capitals a word that could be a keyword; otherwise empty. */
  readonly key: string;
  readonly offset: number;
  readonly end: number;
}

export interface Tokens {
  readonly tokens: readonly Token[];
  /** The lines that SQLCMD keeps for itself, such as `:setvar Name value`. */
  readonly commands: readonly string[];
  /** A string, name or comment that runs to the end of the text. */
  readonly unclosed?: Position;
}

const WORD = /(?:[\p{L}_#\uE000]|\$\(\w+\))(?:[\p{L}\p{N}\p{M}_#@\uE000]|\$\(\w+\)|\$(?!\$))*/uy;
const VARIABLE = /[@$][\p{L}\p{N}_@#\uE000]+|(?<![:\w]):\w+/uy;
const NUMBER = /0x[\da-f]*|\d+(?:\.\d*)?(?:e[+-]?\d+)?/iy;
const DOLLAR_QUOTE = /\$\w*\$/y;
const SPACE = /\s+|--[^\n]*/y;
const BATCH_END = /go(?:[ \t]+(?:\d+|\$\(\w+\)))?(?=[ \t;]*(?:--|\/\*|\r?\n|$))/iy;
const COMMAND =
  /(?::?!!|:(?:setvar|r|connect|on[ \t]+error|out|error|perftrace|xml|list|listvar|reset|ed|exit|quit|serverlist|help)\b)[^\n]*/iy;

/** Unicode patterns are slow to compile and to run, so plain names and common symbols do without. */
const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const IS_NAME_PART = Uint8Array.from(ASCII, (char) => (/[\w#@]/.test(char) ? 1 : 0));
const IS_SYMBOL = Uint8Array.from(ASCII, (char) => ("(),.;=<>+*".includes(char) ? 1 : 0));
const [TAB, NEWLINE, BLANK, DOLLAR] = [9, 10, 32, 36];

interface Lexeme {
  /** Absent for space and comments. */
  readonly kind: Token["kind"] | undefined;
  readonly text: string;
  /** Past the end of the text when it is never closed. */
  readonly end: number;
}

export function tokenize(sql: string, dialect: Dialect): Tokens {
  const standard = readTokens(sql, dialect, false);
  if (dialect === "tsql" || !sql.includes("\\'")) return standard;
  // MySQL escapes a quote with a backslash; elsewhere a string may end in one.
  const escaped = readTokens(sql, dialect, true);
  return escaped.unclosed && !standard.unclosed ? standard : escaped;
}

function readTokens(sql: string, dialect: Dialect, backslashes: boolean): Tokens {
  const tokens: Token[] = [];
  const commands: string[] = [];
  let line = 1;
  let lineStart = 0;
  let lineOfLastToken = 0;
  let lastKey = "";
  for (let offset = 0; offset < sql.length;) {
    const code = sql.charCodeAt(offset);
    if (code === BLANK || code === TAB || code === NEWLINE) {
      offset++;
      if (code !== NEWLINE) continue;
      line++;
      lineStart = offset;
      continue;
    }
    const startsLine = lineOfLastToken !== line;
    const command = startsLine && dialect === "tsql" ? matchAt(sql, COMMAND, offset) : "";
    if (command) {
      commands.push(command);
      offset += command.length;
      continue;
    }
    const lexeme = readLexeme(sql, offset, dialect, backslashes);
    const { kind, text } = lexeme;
    const column = offset - lineStart + 1;
    let { end } = lexeme;
    if (kind) {
      let key = kind === "symbol" ? text : kind === "word" && lastKey !== "." ? text.toUpperCase() : "";
      if (key === "GO") {
        // The count of repeats is part of it.
        const batchEnd = startsLine ? matchAt(sql, BATCH_END, offset) : "";
        if (batchEnd) end = offset + batchEnd.length;
        else key = "";
      }
      tokens.push({ kind, text, key, line, column, offset, end });
      lastKey = key;
    }
    if (end > sql.length) return { tokens, commands, unclosed: { line, column } };
    for (; offset < end; offset++) {
      if (sql.charCodeAt(offset) !== NEWLINE) continue;
      line++;
      lineStart = offset + 1;
    }
    if (kind) lineOfLastToken = line;
  }
  return { tokens, commands };
}

function lexemeOf(kind: Lexeme["kind"], text: string, at: number): Lexeme {
  return { kind, text, end: at + text.length };
}

function readLexeme(sql: string, at: number, dialect: Dialect, backslashes: boolean): Lexeme {
  const first = sql.charAt(at);
  const code = sql.charCodeAt(at);
  if (code < ASCII.length && IS_SYMBOL[code] === 1) return lexemeOf("symbol", first, at);
  if (first === "[") return readQuoted("quoted", sql, at + 1, "]", false);
  if (first === "'") return readQuoted("string", sql, at + 1, "'", backslashes);
  if (sql.startsWith("'", at + 1) && "NnEe".includes(first)) return readQuoted("string", sql, at + 2, "'", backslashes);
  if (first >= "0" && first <= "9") return lexemeOf("number", matchAt(sql, NUMBER, at), at);
  const name = plainName(sql, at);
  if (name && name !== "@") return lexemeOf(first === "@" ? "variable" : "word", name, at);
  return readRareLexeme(sql, at, dialect);
}

/** Empty where the name may go on beyond ASCII or hold a `$`. */
function plainName(sql: string, start: number): string {
  let end = start;
  for (; end < sql.length; end++) {
    const code = sql.charCodeAt(end);
    if (code >= ASCII.length || code === DOLLAR) return "";
    if (IS_NAME_PART[code] === 0) break;
  }
  return sql.slice(start, end);
}

function readRareLexeme(sql: string, at: number, dialect: Dialect): Lexeme {
  const first = sql.charAt(at);
  const space = matchAt(sql, SPACE, at);
  if (space) return lexemeOf(undefined, space, at);
  if (sql.startsWith("/*", at)) return { kind: undefined, text: "", end: commentEnd(sql, at) };
  if (first === '"') return readQuoted("quoted", sql, at + 1, '"', false);
  if (dialect === "any") {
    if (first === "`") return readQuoted("quoted", sql, at + 1, "`", false);
    const tag = matchAt(sql, DOLLAR_QUOTE, at);
    const close = tag ? sql.indexOf(tag, at + tag.length) : -1;
    if (tag && close >= 0) return { kind: "string", text: sql.slice(at + tag.length, close), end: close + tag.length };
  }
  const word = matchAt(sql, WORD, at);
  if (word) return lexemeOf("word", word, at);
  const variable = matchAt(sql, VARIABLE, at);
  return variable ? lexemeOf("variable", variable, at) : lexemeOf("symbol", first, at);
}

function readQuoted(kind: Token["kind"], sql: string, start: number, quote: string, backslashes: boolean): Lexeme {
  let at = start;
  let isPlain = true;
  while (at < sql.length) {
    const char = sql[at];
    if (char === quote && !sql.startsWith(quote, at + 1)) break;
    if (char === quote) isPlain = false;
    at += char === quote || (backslashes && char === "\\") ? 2 : 1;
  }
  const text = sql.slice(start, at);
  return { kind, text: isPlain ? text : text.replaceAll(quote + quote, quote), end: at + 1 };
}

/** Block comments nest. */
function commentEnd(sql: string, start: number): number {
  let depth = 0;
  for (let at = start; at < sql.length; at++) {
    if (sql.startsWith("/*", at)) depth++;
    else if (sql.startsWith("*/", at)) depth--;
    else continue;
    at++;
    if (depth === 0) return at + 1;
  }
  return sql.length + 1;
}

import type { Position } from "../../../schemas/expression.ts";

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
  /** A string, name or comment that runs to the end of the text. */
  readonly unclosed?: Position;
}

const WORD = /(?:[\p{L}_#\uE000]|\$\(\w+\))(?:[\p{L}\p{N}\p{M}_#@\uE000]|\$\(\w+\)|\$(?!\$))*/uy;
const VARIABLE = /[@$][\p{L}\p{N}_@#\uE000]+|(?<![:\w]):\w+/uy;
const NUMBER = /0x[\da-f]*|\d+(?:\.\d*)?(?:e[+-]?\d+)?/iy;
const DOLLAR_QUOTE = /\$\w*\$/y;
const SPACE = /\s+|--[^\n]*/y;
const BATCH_END = /go(?:[ \t]+\d+)?[ \t;]*(?:--|\/\*|\r?\n|$)/iy;

interface Lexeme {
  /** Absent for space and comments. */
  readonly kind?: Token["kind"];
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
  let line = 1;
  let lineStart = 0;
  let lineOfLastToken = 0;
  for (let offset = 0; offset < sql.length;) {
    const { kind, text, end } = readLexeme(sql, offset, dialect, backslashes);
    const column = offset - lineStart + 1;
    if (kind) {
      let key = kind === "symbol" ? text : "";
      if (kind === "word" && tokens.at(-1)?.key !== ".") key = text.toUpperCase();
      if (key === "GO" && (lineOfLastToken === line || !match(BATCH_END, sql, offset))) key = "";
      tokens.push({ kind, text, key, line, column, offset, end });
    }
    if (end > sql.length) return { tokens, unclosed: { line, column } };
    for (; offset < end; offset++) {
      if (sql[offset] !== "\n") continue;
      line++;
      lineStart = offset + 1;
    }
    if (kind) lineOfLastToken = line;
  }
  return { tokens };
}

function readLexeme(sql: string, at: number, dialect: Dialect, backslashes: boolean): Lexeme {
  const first = sql.charAt(at);
  if ("(),.;=".includes(first)) return { kind: "symbol", text: first, end: at + 1 };
  const space = match(SPACE, sql, at);
  if (space) return { text: "", end: at + space.length };
  if (sql.startsWith("/*", at)) return { text: "", end: commentEnd(sql, at) };
  if (first === "'") return readQuoted("string", sql, at + 1, "'", backslashes);
  if (sql[at + 1] === "'" && "NnEe".includes(first)) return readQuoted("string", sql, at + 2, "'", backslashes);
  if (first === "[") return readQuoted("quoted", sql, at + 1, "]", false);
  if (first === '"') return readQuoted("quoted", sql, at + 1, '"', false);
  if (dialect === "any") {
    if (first === "`") return readQuoted("quoted", sql, at + 1, "`", false);
    const tag = match(DOLLAR_QUOTE, sql, at);
    const close = tag ? sql.indexOf(tag, at + tag.length) : -1;
    if (tag && close >= 0) return { kind: "string", text: sql.slice(at + tag.length, close), end: close + tag.length };
  }
  const word = match(WORD, sql, at);
  if (word) return { kind: "word", text: word, end: at + word.length };
  const variable = match(VARIABLE, sql, at);
  if (variable) return { kind: "variable", text: variable, end: at + variable.length };
  const number = match(NUMBER, sql, at);
  if (number) return { kind: "number", text: number, end: at + number.length };
  return { kind: "symbol", text: first, end: at + 1 };
}

function readQuoted(kind: Token["kind"], sql: string, start: number, quote: string, backslashes: boolean): Lexeme {
  let at = start;
  while (at < sql.length && (sql[at] !== quote || sql[at + 1] === quote)) {
    at += sql[at] === quote || (backslashes && sql[at] === "\\") ? 2 : 1;
  }
  return { kind, text: sql.slice(start, at).replaceAll(quote + quote, quote), end: at + 1 };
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

function match(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

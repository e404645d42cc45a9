import { isIdentifier, keyAt, skipGroup, words } from "../read-tokens.ts";
import type { Token } from "../tokenize.ts";
import { type ColumnScope, innerScope, mention, type Shape, shapeLabelled, shapesAround } from "./column-scope.ts";

/** Reads a query that stands inside another, and gives its rows. */
export type ReadQuery = (tokens: readonly Token[], scope: ColumnScope) => Shape;

/** Their first argument is a type or a unit. */
const TAKES_KEYWORD = words(`
  CONVERT TRY_CONVERT DATEADD DATEDIFF DATEDIFF_BIG DATEPART DATENAME DATETRUNC DATE_BUCKET EXTRACT IDENTITY`);
const NO_COLUMNS = words(`
  CURRENT_TIMESTAMP CURRENT_DATE CURRENT_TIME CURRENT_USER SESSION_USER SYSTEM_USER TRUE FALSE INTERVAL UNBOUNDED
  CURRENT`);
const BEFORE_OTHER_NAME = words("AS : { FOR OF");

export function startsQuery(tokens: readonly Token[], at: number): boolean {
  return keyAt(tokens, at) === "SELECT" || keyAt(tokens, at) === "WITH";
}

/** What the parentheses that open at `at` hold. */
export function inside(tokens: readonly Token[], at: number): Token[] {
  return tokens.slice(at + 1, skipGroup(tokens, at) - 1);
}

export function endsOperand(token: Token | undefined): boolean {
  if (!token) return false;
  if (token.kind === "symbol") return token.key === ")";
  return token.kind !== "word" || /^(END|NULL)$/.test(token.key) || isIdentifier(token);
}

/** Notes each name that stands where a value is due. One that follows a value is an alias or a keyword. */
export function readExpression(
  tokens: readonly Token[],
  scope: ColumnScope,
  readQuery: ReadQuery,
  aliases: readonly string[] = [],
): void {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    const before = at > 0 ? tokens[at - 1] : undefined;
    if (token?.key === "(" && startsQuery(tokens, at + 1)) {
      readQuery(inside(tokens, at), innerScope(scope));
      at = skipGroup(tokens, at) - 1;
    } else if (token?.key === "(" && (TAKES_KEYWORD.has(before?.key ?? "") || isType(tokens, at - 1))) {
      at++;
    } else if (token?.key === "UPDATE" && keyAt(tokens, at + 1) === "(") {
      // A trigger's test whether a column was set.
      const [name, changed] = [tokens[at + 2], scope.relations.get("inserted")];
      if (name && changed) mention(name, [changed], scope);
      at += 2;
    } else if (isIdentifier(token)) {
      const parts = dottedName(tokens, at);
      at += parts.length * 2 - 2;
      if (endsOperand(before) || BEFORE_OTHER_NAME.has(before?.key ?? "") || before?.key === ".") continue;
      if (/^(BY|\.)$/.test(keyAt(tokens, at + 1)) || (token.key === "NEXT" && keyAt(tokens, at + 1) === "VALUE"))
        continue;
      const isCall = keyAt(tokens, at + 1) === "(";
      // Of `x.Data.value(...)` the column is `x.Data`; `dbo.Total(...)` names none.
      if (!isCall || parts.length > 2) readColumn(isCall ? parts.slice(0, -1) : parts, scope, aliases);
    }
  }
}

function isType(tokens: readonly Token[], at: number): boolean {
  return /^(N?VARCHAR|VARBINARY)$/i.test(tokens[at]?.text ?? "");
}

export function dottedName(tokens: readonly Token[], from: number): Token[] {
  const parts: Token[] = [];
  for (let at = from; ; at += 2) {
    const part = tokens[at];
    if (!isIdentifier(part)) return parts;
    parts.push(part);
    if (keyAt(tokens, at + 1) !== ".") return parts;
  }
}

function readColumn(parts: readonly Token[], scope: ColumnScope, aliases: readonly string[]): void {
  const name = parts.at(-1);
  const qualifier = parts.at(-2);
  if (!name) return;
  if (qualifier) {
    const shape = shapeLabelled(qualifier.text, scope);
    if (shape) mention(name, [shape], scope);
  } else if (!NO_COLUMNS.has(name.key) && !aliases.includes(name.text.toLowerCase())) {
    mention(name, shapesAround(scope), scope);
  }
}

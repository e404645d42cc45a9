import type { SqlName } from "../../../schemas/sql-facts.ts";
import type { Token } from "./tokenize.ts";

export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Words that cannot be an unquoted name or alias. `User`, `Group` and `Key` are names in some dialect. */
const RESERVED = words(`
  ALL ALTER AND AS BEGIN BETWEEN BY CASE CREATE CROSS DECLARE DEFAULT DELETE DISTINCT DROP ELSE END EXCEPT EXEC EXECUTE
  EXISTS FETCH FOR FROM FULL GO HAVING IF IN INNER INSERT INTERSECT INTO IS JOIN LEFT LIKE MERGE NOT NULL OF ON OPTION
  OR OUTER PIVOT RETURN RIGHT SELECT SET THEN TO TOP UNION UNPIVOT UPDATE USING VALUES WHEN WHERE WHILE WITH`);

export function keyAt(tokens: readonly Token[], at: number): string {
  // A read outside an array takes the engine's slow path.
  return at >= 0 && at < tokens.length ? (tokens[at]?.key ?? "") : "";
}

export function isIdentifier(token: Token | undefined): token is Token {
  return token?.kind === "quoted" || (token?.kind === "word" && !RESERVED.has(token.key));
}

export interface ReadName {
  readonly name: SqlName;
  /** Its last part. */
  readonly token: Token;
  readonly next: number;
}

/** A dotted name at `at`. A linked server stays part of the database's name, so that it matches no local one. */
export function readName(tokens: readonly Token[], at: number): ReadName | undefined {
  let token = tokens[at];
  if (!isIdentifier(token)) return undefined;
  if (keyAt(tokens, at + 1) !== ".") return { name: { name: token.text }, token, next: at + 1 };
  const qualifiers: string[] = [];
  let next = at + 1;
  while (keyAt(tokens, next) === ".") {
    const skipsSchema = keyAt(tokens, next + 1) === ".";
    const part: Token | undefined = tokens[next + (skipsSchema ? 2 : 1)];
    if (!isIdentifier(part)) break;
    qualifiers.push(token.text);
    if (skipsSchema) qualifiers.push("");
    token = part;
    next += skipsSchema ? 3 : 2;
  }
  const schema = qualifiers.pop();
  const database = qualifiers.join(".");
  return { name: nameOf(database, schema, token.text), token, next };
}

function nameOf(database: string, schema: string | undefined, name: string): SqlName {
  if (database) return schema ? { database, schema, name } : { database, name };
  return schema ? { schema, name } : { name };
}

/** The index after the parentheses that open at `at`, or `at` where none do. */
export function skipGroup(tokens: readonly Token[], at: number): number {
  if (keyAt(tokens, at) !== "(") return at;
  let depth = 0;
  for (let next = at; next < tokens.length; next++) {
    const key = keyAt(tokens, next);
    if (key === "(") depth++;
    else if (key === ")" && --depth === 0) return next + 1;
    else if (key === ";" || key === "GO") return next;
  }
  return tokens.length;
}

/** Splits at each separator that stands outside parentheses and `CASE`. */
export function splitAt(tokens: readonly Token[], separator: string): Token[][] {
  let part: Token[] = [];
  const parts = [part];
  let depth = 0;
  for (const token of tokens) {
    if (token.key === "(" || token.key === "CASE") depth++;
    else if (token.key === ")" || token.key === "END") depth--;
    if (token.key === separator && depth <= 0) parts.push((part = []));
    else part.push(token);
  }
  return parts.filter((each) => each.length > 0);
}

/** The comma-separated items inside the parentheses that open at `at`. */
export function readGroup(tokens: readonly Token[], at: number): Token[][] {
  const end = skipGroup(tokens, at);
  return splitAt(tokens.slice(at + 1, keyAt(tokens, end - 1) === ")" ? end - 1 : end), ",");
}

const MODULE_OPTIONS = words("SCHEMABINDING ENCRYPTION RECOMPILE VIEW_METADATA NATIVE_COMPILATION");

/** For `name (columns) AS (` at `at`, the index of the last parenthesis. */
export function commonTableBody(tokens: readonly Token[], at: number): number | undefined {
  if (!isIdentifier(tokens[at]) || MODULE_OPTIONS.has(keyAt(tokens, at))) return undefined;
  let next = at + 1;
  while (keyAt(tokens, next) === (next === at + 1 ? "(" : ",")) next += 2;
  if (next > at + 1 && keyAt(tokens, next++) !== ")") return undefined;
  if (keyAt(tokens, next++) !== "AS") return undefined;
  if (keyAt(tokens, next) === "NOT") next++;
  if (keyAt(tokens, next) === "MATERIALIZED") next++;
  return keyAt(tokens, next) === "(" ? next : undefined;
}

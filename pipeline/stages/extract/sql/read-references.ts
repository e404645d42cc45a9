import type { SqlReference } from "../../../../schemas/sql-facts.ts";
import { keyAt, splitAt } from "../../../text/sql/read-tokens.ts";
import { splitStatements, type Statement } from "../../../text/sql/split-statements.ts";
import { statementAccesses } from "../../../text/sql/statement-accesses.ts";
import { followDynamicSql, mayRunText, type Variables } from "./dynamic-sql.ts";
import { readDataType } from "./read-data-type.ts";

/** How far strings that execute strings are followed. */
export const MAX_NESTING = 2;

/** The names that a statement uses itself, outside any string. */
export function statementReferences(statement: Statement): SqlReference[] {
  const accesses = statementAccesses(statement, "tsql");
  if (keyAt(statement, 0) !== "DECLARE") return accesses;
  const types = splitAt(statement.slice(1), ",")
    .filter(([variable]) => variable?.kind === "variable")
    .flatMap((item) => readDataType(item, keyAt(item, 1) === "AS" ? 2 : 1).references);
  return [...types, ...accesses];
}

/** The names that a body uses, those in its dynamic SQL included. */
export function readReferences(body: readonly Statement[], nesting = 0): SqlReference[] {
  const variables: Variables = new Map();
  const follows = nesting < MAX_NESTING && body.some(mayRunText);
  const references: SqlReference[] = [];
  for (const statement of body) {
    for (const each of statementReferences(statement)) references.push(each);
    for (const tokens of follows ? followDynamicSql(statement, variables) : [])
      for (const each of readReferences(splitStatements(tokens), nesting + 1))
        references.push({ ...each, dynamic: true });
  }
  return references;
}

/** A body's statements, then those that it executes from strings. */
export function withDynamicSql(body: readonly Statement[]): readonly Statement[] {
  if (!body.some(mayRunText)) return body;
  const variables: Variables = new Map();
  return [...body, ...body.flatMap((statement) => followDynamicSql(statement, variables).flatMap(splitStatements))];
}

/** In source order, and once each: the branches of a dynamic text repeat their common part. */
export function inSourceOrder(references: readonly SqlReference[]): SqlReference[] {
  const mayRepeat = references.some(({ dynamic }) => dynamic);
  const unique = mayRepeat ? [...new Map(references.map((it) => [JSON.stringify(it), it])).values()] : references;
  return unique.toSorted((a, b) => a.line - b.line || a.column - b.column);
}

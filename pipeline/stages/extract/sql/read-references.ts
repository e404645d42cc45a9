import type { SqlReference } from "../../../../schemas/sql-facts.ts";
import { keyAt, splitAt } from "../../../text/sql/read-tokens.ts";
import { splitStatements, type Statement } from "../../../text/sql/split-statements.ts";
import { statementAccesses } from "../../../text/sql/statement-accesses.ts";
import { followDynamicSql, type Variables } from "./dynamic-sql.ts";
import { readDataType } from "./read-data-type.ts";

/** How far strings that execute strings are followed. */
export const MAX_NESTING = 2;

/** The names that a statement uses itself, outside any string. */
export function statementReferences(statement: Statement): SqlReference[] {
  const declared = keyAt(statement, 0) === "DECLARE" ? splitAt(statement.slice(1), ",") : [];
  const types = declared
    .filter(([variable]) => variable?.kind === "variable")
    .flatMap((item) => readDataType(item, keyAt(item, 1) === "AS" ? 2 : 1).references);
  return [...types, ...statementAccesses(statement, "tsql")];
}

/** The names that a body uses, those in its dynamic SQL included. */
export function readReferences(body: readonly Statement[], nesting = 0): SqlReference[] {
  const variables: Variables = new Map();
  return body.flatMap((statement) => {
    const texts = nesting < MAX_NESTING ? followDynamicSql(statement, variables) : [];
    const dynamic = texts.flatMap((tokens) => readReferences(splitStatements(tokens), nesting + 1));
    return [...statementReferences(statement), ...dynamic.map((each) => ({ ...each, dynamic: true as const }))];
  });
}

/** A body's statements, then those that it executes from strings. */
export function withDynamicSql(body: readonly Statement[]): Statement[] {
  const variables: Variables = new Map();
  return [...body, ...body.flatMap((statement) => followDynamicSql(statement, variables).flatMap(splitStatements))];
}

/** In source order, and once each: the branches of a dynamic text repeat their common part. */
export function inSourceOrder(references: readonly SqlReference[]): SqlReference[] {
  const unique = new Map(references.map((reference) => [JSON.stringify(reference), reference]));
  return [...unique.values()].toSorted((a, b) => a.line - b.line || a.column - b.column);
}

import type { SqlAccess } from "../../../schemas/sql-facts.ts";
import { isSystemName } from "./built-ins.ts";
import { splitStatements } from "./split-statements.ts";
import { statementAccesses } from "./statement-accesses.ts";
import { tokenize } from "./tokenize.ts";

export type { SqlAccess, SqlName } from "../../../schemas/sql-facts.ts";

/** What inline SQL of any common dialect reads, writes and executes, in source order, the server's catalogue aside. */
export function scanAccesses(sql: string): SqlAccess[] {
  return splitStatements(tokenize(sql, "any").tokens)
    .flatMap((statement) => statementAccesses(statement, "any"))
    .filter(({ name }) => !isSystemName(name))
    .toSorted((a, b) => a.line - b.line || a.column - b.column);
}

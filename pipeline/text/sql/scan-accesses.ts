import type { SqlAccess } from "../../../schemas/sql-facts.ts";
import { isSystemName } from "./built-ins.ts";
import { readArguments } from "./read-arguments.ts";
import { keyAt, readName } from "./read-tokens.ts";
import { splitStatements, type Statement } from "./split-statements.ts";
import { statementAccesses } from "./statement-accesses.ts";
import { tokenize } from "./tokenize.ts";

/** What inline SQL of any common dialect reads, writes and executes, in source order, the server's catalogue aside. */
export function scanAccesses(sql: string): SqlAccess[] {
  const statements = splitStatements(tokenize(sql, "any").tokens);
  const temporary = new Set(statements.flatMap(temporaryTable));
  return [...bareCall(statements[0] ?? []), ...statements.flatMap((statement) => statementAccesses(statement, "any"))]
    .filter(({ name }) => !isSystemName(name) && !temporary.has(name.name.toLowerCase()))
    .toSorted((a, b) => a.line - b.line || a.column - b.column);
}

/** The first statement of a batch may leave out EXEC: `dbo.Order_Read @id`. */
function bareCall(statement: Statement): SqlAccess[] {
  const read = readName(statement, 0);
  if (!read || statement[read.next]?.kind !== "variable" || /^(PRINT|OPEN|CLOSE|THROW)$/.test(read.token.key))
    return [];
  const { line, column } = read.token;
  const given = readArguments(statement.slice(read.next));
  return [{ action: "executes", name: read.name, line, column, ...(given && { given }) }];
}

function temporaryTable(statement: Statement): string[] {
  if (keyAt(statement, 0) !== "CREATE" || !/^TEMP(ORARY)?$/.test(keyAt(statement, 1))) return [];
  const read = readName(statement, keyAt(statement, 3) === "IF" ? 6 : 3);
  return read ? [read.name.name.toLowerCase()] : [];
}

import type { SqlObjectKind } from "../../../../schemas/sql-facts.ts";
import { keyAt } from "../../../text/sql/read-tokens.ts";
import type { Statement } from "../../../text/sql/split-statements.ts";

const KINDS: ReadonlyMap<string, SqlObjectKind> = new Map([
  ["PROC", "procedure"],
  ["PROCEDURE", "procedure"],
  ["FUNCTION", "sql_function"],
  ["VIEW", "view"],
  ["TRIGGER", "trigger"],
  ["TABLE", "table"],
  ["TYPE", "sql_type"],
  ["SYNONYM", "synonym"],
]);

export interface Header {
  readonly verb: "CREATE" | "ALTER" | "DROP";
  readonly kind: SqlObjectKind;
  /** Where the name should stand. */
  readonly nameAt: number;
}

/** The start of a statement that creates, alters or drops an object. A temporary one is no object. */
export function readHeader(statement: Statement): Header | undefined {
  const verb = keyAt(statement, 0);
  if (verb !== "CREATE" && verb !== "ALTER" && verb !== "DROP") return undefined;
  let at = keyAt(statement, 1) === "OR" ? 3 : 1;
  if (keyAt(statement, at) === "EXTERNAL") at++;
  const kind = KINDS.get(keyAt(statement, at));
  const nameAt = keyAt(statement, at + 1) === "IF" ? at + 3 : at + 1;
  return kind && !statement[nameAt]?.text.startsWith("#") ? { verb, kind, nameAt } : undefined;
}

/** Procedures, functions, views and triggers: the objects that have a body. */
export function startsModule(header: Header | undefined): boolean {
  return !!header && header.verb !== "DROP" && !["table", "sql_type", "synonym"].includes(header.kind);
}

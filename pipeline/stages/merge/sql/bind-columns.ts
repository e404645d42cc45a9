import type { Declaration } from "../../../../schemas/bound.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import type { SqlName } from "../../../../schemas/sql-facts.ts";
import { bindTables } from "../../../text/sql/columns/bind-tables.ts";
import type { Entry } from "./catalogue.ts";
import { type BuiltDatabase, resolveReference } from "./resolve-reference.ts";

/** Puts symbols in the place of the tables that a body takes its columns from. */
export function bindColumns(
  entry: Entry,
  home: BuiltDatabase,
  all: readonly BuiltDatabase[],
): Pick<Declaration, "mentions" | "rows"> {
  function find(name: SqlName): SymbolId | undefined {
    const reference = { action: "reads" as const, name, line: entry.line, column: entry.column };
    const resolution = resolveReference(reference, entry.name.schema, home, all);
    return resolution.kind === "bound" ? resolution.target : undefined;
  }
  return {
    ...(entry.mentions && { mentions: entry.mentions.map((each) => ({ ...each, ...bindTables(each, find) })) }),
    ...(entry.rows && { rows: { ...entry.rows, ...bindTables(entry.rows, find) } }),
  };
}

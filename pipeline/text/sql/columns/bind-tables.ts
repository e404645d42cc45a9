import type { RowShape } from "../../../../schemas/sql-contracts.ts";
import type { SqlName } from "../../../../schemas/sql-facts.ts";

type Tables<Table> = Pick<RowShape<Table>, "tables" | "open">;

/** Looks the tables up, as far as the first that is unknown: it may have any column, and hide those after it. */
export function bindTables<Table>(from: Tables<SqlName>, find: (name: SqlName) => Table | undefined): Tables<Table> {
  const tables: Table[] = [];
  for (const name of from.tables) {
    const table = find(name);
    if (table === undefined) return { tables, open: true };
    tables.push(table);
  }
  return { tables, open: from.open };
}

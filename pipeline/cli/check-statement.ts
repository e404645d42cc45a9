import type { DuckDBConnection } from "@duckdb/node-api";
import { z } from "zod";
import { UserError } from "../../schemas/user-error.ts";

export const ONE_SELECT =
  "Give one SELECT over the snapshot's tables. `SHOW TABLES` lists them, and `DESCRIBE symbols` shows one.";

/** Other table functions read files, run text as SQL or change settings, all from inside a SELECT. */
const TABLE_FUNCTIONS = ["range", "generate_series", "unnest", "json_each", "duckdb_tables", "duckdb_columns"];

const Parsed = z.discriminatedUnion("error", [
  z.object({ error: z.literal(true), error_type: z.string(), error_message: z.string() }),
  z.object({ error: z.literal(false), statements: z.array(z.unknown()) }),
]);
const TableFunction = z.object({
  type: z.literal("TABLE_FUNCTION"),
  function: z.object({ function_name: z.string().default("") }),
});

/** Refuses all but one plain SELECT, by DuckDB's own syntax tree and before any of it is bound or run. */
export async function checkStatement(connection: DuckDBConnection, statement: string): Promise<void> {
  const result = await connection.runAndReadAll("SELECT json_serialize_sql($1::VARCHAR)", [statement]);
  const called: string[] = [];
  const parsed = Parsed.parse(
    JSON.parse(String(result.value(0, 0)), (_, value: unknown) => {
      const call = typeof value === "object" ? TableFunction.safeParse(value).data : undefined;
      if (call) called.push(call.function.function_name.toLowerCase());
      return value;
    }),
  );
  if (parsed.error) {
    const isSyntax = parsed.error_type === "parser";
    throw new UserError(
      isSyntax ? `The SQL is not valid: ${parsed.error_message}.` : "Only reading is allowed.",
      ONE_SELECT,
    );
  }
  if (parsed.statements.length !== 1) {
    throw new UserError(`That is ${parsed.statements.length} statements, not one.`, ONE_SELECT);
  }
  const refused = called.find((name) => !TABLE_FUNCTIONS.includes(name));
  if (refused !== undefined) {
    throw new UserError(
      `The table function ${refused} is not allowed.`,
      `Select from the snapshot's tables, or from ${TABLE_FUNCTIONS.join(", ")}.`,
    );
  }
}

import path from "node:path";
import type * as DuckDB from "@duckdb/node-api";
import { UserError } from "../../schemas/user-error.ts";
import type { SqlResult } from "../query/query.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { messageOf } from "../text/message-of.ts";
import { checkStatement, ONE_SELECT } from "./check-statement.ts";

interface SqlRequest {
  readonly snapshot: Snapshot;
  /** Where the snapshot's files are. */
  readonly folder: string;
  readonly statement: string;
  readonly start: number;
  readonly end: number;
}

const LIMITS = { seconds: 30, memory: "1GB", characters: 200_000_000 };

/** Each statement gets a database of its own, which holds copies of the tables and can reach nothing else. */
export async function runSql(request: SqlRequest, limits = LIMITS): Promise<SqlResult> {
  // Loaded late, because no other query should pay for the native library.
  const duckdb = await import("@duckdb/node-api");
  const instance = await duckdb.DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    temp_directory: "",
    memory_limit: limits.memory,
  });
  const connection = await instance.connect();
  const deadline = Date.now() + limits.seconds * 1000;
  const isLate = (): boolean => Date.now() > deadline;
  // Repeated, since an interrupt that falls between two of the engine's calls is lost.
  const watch = setInterval(() => isLate() && connection.interrupt(), 50);
  try {
    await checkStatement(connection, request.statement);
    await loadTables(connection, request);
    const result = await readRows(duckdb, connection, request, limits.characters);
    if (!isLate()) return result;
  } catch (error) {
    if (error instanceof UserError) throw error;
    const message = messageOf(error);
    if (message.includes("Out of Memory")) {
      throw new UserError(`The statement needs more than ${limits.memory} of memory.`, "Filter or aggregate sooner.");
    }
    if (!isLate()) throw new UserError(message.replace(/\s+LINE \d+: .*/s, "").trim(), ONE_SELECT);
  } finally {
    clearInterval(watch);
    connection.closeSync();
    instance.closeSync();
  }
  throw new UserError(`The statement ran for more than ${limits.seconds} s.`, "Filter sooner, or add a LIMIT.");
}

async function loadTables(connection: DuckDB.DuckDBConnection, request: SqlRequest): Promise<void> {
  const words = new Set(request.statement.toLowerCase().match(/\w+/g));
  for (const file of Object.keys(request.snapshot.manifest.files)) {
    const name = /^(\w+)\.parquet$/.exec(file)?.[1];
    if (name === undefined) continue;
    if (words.has(name)) await request.snapshot.bytes(file);
    // DuckDB reads a path as a glob, and a class of one character is that character.
    const literal = path.join(request.folder, file).replace(/[*?[]/g, "[$&]").replaceAll("'", "''");
    // A table that the statement does not name stays a view: it is listed, costs nothing and cannot be read.
    const form = words.has(name) ? "TABLE" : "VIEW";
    await connection.run(`CREATE ${form} "${name}" AS FROM read_parquet('${literal}', hive_partitioning = false)`);
  }
  await connection.run("SET enable_external_access = false; SET lock_configuration = true");
}

async function readRows(
  duckdb: typeof DuckDB,
  connection: DuckDB.DuckDBConnection,
  { statement, start, end }: SqlRequest,
  characters: number,
): Promise<SqlResult> {
  let room = characters;
  const toJson: DuckDB.DuckDBValueConverter<DuckDB.Json> = (value, type, converter) => {
    room -= typeof value === "string" ? value.length + 8 : 8;
    if (room < 0) throw new UserError("The result is too large.", "Select fewer columns, or lower the limit.");
    // Counts are 64-bit, and would otherwise come out as strings.
    if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
    return duckdb.JsonDuckDBValueConverter(value, type, converter);
  };

  // A streamed result ends in silence at an error, and a fetched one escapes the memory limit. A table does neither.
  const stored = await connection.run('CREATE TEMP TABLE "the result" AS FROM query($1)', [statement]);
  const total = Number((await stored.getRows())[0]?.[0]);
  const result = await connection.stream(`FROM "the result" LIMIT ${end - start} OFFSET ${start}`);
  const columns = result.columnNames();
  const rows: SqlResult["rows"] = [];
  for await (const chunk of result) {
    for (const values of chunk.convertRows(toJson)) {
      rows.push(Object.fromEntries(columns.map((column, index) => [column, values[index]])));
    }
  }
  if (rows.length < Math.min(end, total) - start) throw new Error("The result could not be read to its end.");
  return { columns, rows, total };
}

import { createRequire } from "node:module";
import { join } from "node:path";
import type { DuckDBConnection, DuckDBValue } from "@duckdb/node-api";
import { type Column, columnsOf, TABLE_NAMES } from "../../../schemas/columns.ts";
import type { SourceRow, TableName, Tables } from "../../../schemas/tables.ts";

// It is CommonJS. An `import` would first scan each of its modules for exports, which triples the time to load it.
const require = createRequire(import.meta.url);
const { DuckDBDataChunk, DuckDBInstance, listValue }: typeof import("@duckdb/node-api") = require("@duckdb/node-api");

type AnyRow = Readonly<Record<string, string | number | boolean | null | readonly number[]>>;

/** With one thread, row groups end at the same rows on every machine. */
const SETTINGS = {
  threads: "1",
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  temp_directory: "",
};
/** DuckDB's vector size. */
const CHUNK_ROWS = 2048;
const ROW_GROUP_ROWS = 60 * CHUNK_ROWS;
const SOURCE_GROUP_CHARACTERS = 256 * 1024;
/** DuckDB limits the depth of a query, and each group of sources adds one level. */
const MAX_SOURCE_GROUPS = 400;

/** Writes `<name>.parquet` for every table, with rows in the order given. */
export async function writeParquet(tables: Tables, folder: string): Promise<void> {
  const instance = await DuckDBInstance.create(":memory:", SETTINGS);
  const connection = await instance.connect();
  try {
    for (const name of TABLE_NAMES) {
      await load(connection, name, tables[name]);
      const [query, groupRows] =
        name === "sources" ? [inSmallChunks(tables.sources), 1] : ["FROM staged", ROW_GROUP_ROWS];
      const path = join(folder, `${name}.parquet`).replaceAll("'", "''");
      await connection.run(
        `COPY (${query}) TO '${path}' (FORMAT parquet, COMPRESSION snappy, ROW_GROUP_SIZE ${groupRows})`,
      );
    }
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

async function load(connection: DuckDBConnection, table: TableName, rows: readonly AnyRow[]): Promise<void> {
  const columns = columnsOf(table);
  await connection.run(`CREATE OR REPLACE TABLE staged (${columns.map(definitionOf).join(", ")})`);
  const appender = await connection.createAppender("staged");
  const types = columns.map((_, index) => appender.columnType(index));
  for (let start = 0; start < rows.length; start += CHUNK_ROWS) {
    const slice = rows.slice(start, start + CHUNK_ROWS);
    const chunk = DuckDBDataChunk.create(types, slice.length);
    columns.forEach((column, index) => chunk.setColumnValues(index, valuesOf(slice, column)));
    appender.appendDataChunk(chunk);
    // Its strings live outside the heap, where the garbage collector does not feel them.
    chunk.reset();
  }
  appender.closeSync();
}

/** An enumeration is appended as numbers, where each string would be a call into DuckDB. Parquet stores it as text. */
function definitionOf({ name, type, nullable, values }: Column): string {
  const staged = values.length > 0 ? `ENUM (${values.map((value) => `'${value}'`).join(", ")})` : type;
  return `"${name}" ${staged}${nullable ? "" : " NOT NULL"}`;
}

function valuesOf(rows: readonly AnyRow[], { name }: Column): DuckDBValue[] {
  return rows.map((row) => {
    const value = row[name] ?? null;
    return typeof value === "object" && value !== null ? listValue(value) : value;
  });
}

/**
 * A reader fetches a whole row group to show one file, so groups must be small. DuckDB ends a group only between
 * chunks, and a scan gives chunks of 2,048 rows; each branch of a union gives a chunk of its own.
 */
function inSmallChunks(sources: readonly SourceRow[]): string {
  const total = sources.reduce((sum, { text }) => sum + text.length, 0);
  const limit = Math.max(SOURCE_GROUP_CHARACTERS, total / MAX_SOURCE_GROUPS);
  const branches: string[] = [];
  let start = 0;
  let size = 0;
  sources.forEach(({ text }, row) => {
    size += text.length;
    if (size < limit && row < sources.length - 1) return;
    branches.push(`FROM staged WHERE rowid BETWEEN ${start} AND ${row}`);
    start = row + 1;
    size = 0;
  });
  return branches.join(" UNION ALL ") || "FROM staged";
}

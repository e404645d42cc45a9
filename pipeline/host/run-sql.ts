import { availableParallelism } from "node:os";
import path from "node:path";
import type * as DuckDB from "@duckdb/node-api";
import PQueue from "p-queue";
import { UserError } from "../../schemas/user-error.ts";
import type { SqlResult } from "../query/query.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { messageOf } from "../text/message-of.ts";
import { checkStatement, ONE_SELECT } from "./check-statement.ts";
import { addDictionary, DICTIONARY } from "./sql-dictionary.ts";

interface SqlRequest {
  readonly snapshot: Snapshot;
  /** Where the snapshot's files are. */
  readonly folder: string;
  readonly statement: string;
  readonly start: number;
  readonly end: number;
}

interface SqlLimits {
  readonly seconds: number;
  readonly memory: string;
  /** Of one page. More is refused. */
  readonly characters: number;
  /** Of one page. More is left for the next. */
  readonly rows: number;
  readonly threads: number;
}

const LIMITS: SqlLimits = {
  seconds: 30,
  memory: "1GB",
  characters: 200_000_000,
  rows: 2_000_000,
  threads: availableParallelism(),
};

/** For a process that has other callers. */
export const SERVER_LIMITS: SqlLimits = {
  seconds: 10,
  memory: "512MB",
  characters: 4_000_000,
  rows: 10_000,
  threads: Math.ceil(availableParallelism() / 4),
};

/** A running statement holds one of the four threads on which Node also reads and writes files. */
const running = new PQueue({ concurrency: 2 });
const MOST_WAITING = 32;

/** Each statement gets a database of its own, which holds copies of the tables and can reach nothing else. */
export async function runSql(request: SqlRequest, given: Partial<SqlLimits> = {}): Promise<SqlResult> {
  const limits = { ...LIMITS, ...given };
  const busy = new UserError("Too many SQL statements are running.", "Ask again in a moment.");
  if (running.size >= MOST_WAITING) throw busy;
  const lastStart = Date.now() + limits.seconds * 1000;
  try {
    return await running.add(async () => {
      if (Date.now() > lastStart) throw busy;
      return runAlone({ ...request, end: Math.min(request.end, request.start + limits.rows) }, limits);
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(withoutFolder(error.message, request.folder), error.fix);
  }
}

function withoutFolder(message: string, folder: string): string {
  return [asGlob(folder), folder].reduce((text, local) => text.replaceAll(local + path.sep, ""), message);
}

/** DuckDB reads a path as a glob, and a class of one character is that character. */
function asGlob(file: string): string {
  return file.replace(/[*?[]/g, "[$&]");
}

async function runAlone(request: SqlRequest, limits: SqlLimits): Promise<SqlResult> {
  // Loaded late, because no other query should pay for the native library.
  const duckdb = await import("@duckdb/node-api");
  const instance = await duckdb.DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    temp_directory: "",
    memory_limit: limits.memory,
    threads: String(limits.threads),
  });
  const connection = await instance.connect();
  const deadline = Date.now() + limits.seconds * 1000;
  const isLate = (): boolean => Date.now() > deadline;
  // Repeated, since an interrupt that falls between two of the engine's calls is lost.
  const watch = setInterval(() => isLate() && connection.interrupt(), 50);
  try {
    await loadTables(connection, request, await checkStatement(connection, request.statement));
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

async function loadTables(
  connection: DuckDB.DuckDBConnection,
  { snapshot, folder }: SqlRequest,
  named: ReadonlySet<string>,
): Promise<void> {
  const creations: string[] = [];
  for (const file of Object.keys(snapshot.manifest.files)) {
    const name = /^(\w+)\.parquet$/.exec(file)?.[1];
    if (name === undefined) continue;
    if (named.has(name)) await snapshot.bytes(file);
    const literal = asGlob(path.join(folder, file)).replaceAll("'", "''");
    // A table that the statement does not name is only listed. As a view, it would show its path in the catalogue.
    const rows = named.has(name) ? "" : "LIMIT 0";
    creations.push(`CREATE TABLE "${name}" AS FROM read_parquet('${literal}', hive_partitioning = false) ${rows}`);
  }
  // In one call, since on a busy server each waits for its turn.
  await connection.run(creations.join(";")).catch(async (error: unknown) => {
    // The cause may be damage to a table that is only listed, which has not been verified.
    for (const file of Object.keys(snapshot.manifest.files)) await snapshot.bytes(file);
    throw error;
  });
  if (named.has(DICTIONARY)) await addDictionary(connection);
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
  // In a schema of its own, SHOW TABLES does not list it.
  await connection.run("CREATE SCHEMA answer");
  const stored = await connection.run('CREATE TABLE answer."the result" AS FROM query($1)', [statement]);
  const total = Number((await stored.getRows())[0]?.[0]);
  const result = await connection.stream(`FROM answer."the result" LIMIT ${end - start} OFFSET ${start}`);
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

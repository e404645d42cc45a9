// What a diff compares, kept in the cache by the digest of its inputs: a line of JSON for each column, after a heading.
import { join } from "node:path";
import { columnsOf } from "../../schemas/columns.ts";
import type { TableName } from "../../schemas/tables.ts";
import { memoize } from "../graph/multimap.ts";
import type { SnapshotFacts } from "../publish/seal-snapshot.ts";
import { openStore, type Store } from "./open-store.ts";
import type { ReadColumn } from "./snapshot-of-columns.ts";

export interface KeptGraph {
  readonly facts: SnapshotFacts;
  readonly read: ReadColumn;
}

interface Heading {
  readonly facts: SnapshotFacts;
  /** The start and end of each column's line, in bytes from the end of the heading. */
  readonly places: Record<string, [number, number]>;
}

const KEPT = 6;
const WHOLE_TABLES: readonly TableName[] = [
  "files",
  "gaps",
  "findings",
  "diagnostics",
  "skipped",
  "imports",
  "parameters",
  "procedure_calls",
  "column_uses",
  "documents",
  "corpus",
  "symbols",
  "side_edges",
];
/** The other tables are long, and every build pays for each column here. */
const COMPARED: readonly (readonly [TableName, readonly string[]])[] = [
  ...WHOLE_TABLES.map((table) => [table, columnsOf(table).map(({ name }) => name)] as const),
  ["declarations", ["symbol", "file", "line", "start_line", "end_line"]],
  ["edges", ["source", "target", "relation", "confidence", "runs"]],
  ["evidence", ["edge", "file", "line"]],
];

/** A degraded graph is not kept: its cause, such as too little memory, may pass. */
export async function keepGraph(cacheFolder: string, graphInputs: string, { facts, read }: KeptGraph): Promise<void> {
  if (facts.stages.some(({ status }) => status === "degraded" || status === "failed")) return;
  const heading: Heading = { facts, places: {} };
  const lines: Buffer[] = [];
  let end = 0;
  for (const [table, columns] of COMPARED) {
    for (const column of columns) {
      const line = lineOf(read(table, column));
      heading.places[`${table}.${column}`] = [end, (end += line.length)];
      lines.push(line);
    }
  }
  await storeIn(cacheFolder).put(graphInputs, [lineOf(heading), ...lines]);
}

export async function findKeptGraph(cacheFolder: string, graphInputs: string): Promise<KeptGraph | undefined> {
  const bytes = await storeIn(cacheFolder).get(graphInputs);
  if (!bytes) return undefined;
  // The digest covers the code that wrote it, and the store has checked the bytes, so the shapes are known.
  const start = bytes.indexOf("\n") + 1;
  const { facts, places }: Heading = JSON.parse(bytes.toString("utf8", 0, start));
  const parse = memoize((key: string): unknown[] => {
    const place = places[key];
    if (!place) throw new Error(`The column ${key} is not kept for a diff.`);
    return JSON.parse(bytes.toString("utf8", start + place[0], start + place[1]));
  });
  return { facts, read: (table, column) => parse(`${table}.${column}`) };
}

function storeIn(cacheFolder: string): Store {
  return openStore(join(cacheFolder, "graphs"), KEPT);
}

function lineOf(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value)}\n`);
}

import { type Manifest, SNAPSHOT_FORMAT } from "../../schemas/manifest.ts";
import { type Row, type TableName, TABLES } from "../../schemas/tables.ts";
import { cell } from "../graph/cell.ts";
import type { SnapshotFacts } from "../publish/seal-snapshot.ts";
import type { ColumnName, Columns, Snapshot } from "../snapshot/snapshot.ts";

export type ReadColumn = (table: TableName, column: string) => readonly unknown[];

/** A snapshot that was never written: it has tables, and neither source text nor binaries. */
export function snapshotOfColumns(digest: string, facts: SnapshotFacts, read: ReadColumn): Snapshot {
  // Queries look in the manifest to see whether a table is there.
  const files: Manifest["files"] = {};
  for (const table of Object.keys(facts.rows)) files[`${table}.parquet`] = { bytes: 0, sha256: "" };

  return {
    digest,
    manifest: { format: SNAPSHOT_FORMAT, ...facts, files },
    bytes: (path) => Promise.reject(new Error(`${path} was not written.`)),
    source: () => Promise.resolve(null),
    async columns<Name extends TableName, Column extends ColumnName<Name>>(table: Name, columns: readonly Column[]) {
      const entries = columns.map((column): [string, ArrayLike<unknown>] => [column, read(table, column)]);
      return Object.fromEntries(entries) as Columns<Name, Column>;
    },
    async rows<Name extends TableName>(table: Name, rows?: readonly number[]) {
      const names = Object.keys(TABLES[table].shape);
      const columns = names.map((column) => read(table, column));
      return Array.from({ length: rows?.length ?? cell(columns, 0).length }, (_, index) => {
        const row: Record<string, unknown> = {};
        for (let at = 0; at < names.length; at++) row[cell(names, at)] = cell(columns, at)[rows?.[index] ?? index];
        return row as Row<Name>;
      });
    },
  };
}

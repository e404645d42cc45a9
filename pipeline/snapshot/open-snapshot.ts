import type { z } from "zod";
import { Manifest } from "../../schemas/manifest.ts";
import { TABLES, type Row, type TableName } from "../../schemas/tables.ts";
import { cell } from "../graph/cell.ts";
import { checkFile } from "./check-file.ts";
import { isReadInParts, openParts, type PartReader } from "./open-parts.ts";
import { openTable } from "./open-table.ts";
import { remember } from "./remember.ts";
import type { ColumnName, Columns, ReadBytes, Snapshot } from "./snapshot.ts";
import { damaged, lacking, notPublished, parseVersioned, sha256 } from "./verify.ts";

/**
 * `read` takes paths inside the snapshot's folder. With `digest`, the folder's name, the manifest is verified too.
 * `withheld` files are missing by design, which is no damage. With `parts`, large tables are read only where needed.
 */
export async function openSnapshot(
  read: ReadBytes,
  digest?: string,
  withheld: readonly string[] = [],
  parts?: PartReader,
): Promise<Snapshot> {
  async function readOrRefuse(path: string, listed?: Manifest["files"][string]): Promise<Uint8Array> {
    const content = await checkFile(read, path, listed);
    if (typeof content === "string") throw damaged(path, content, digest);
    return content;
  }

  const manifestBytes = await readOrRefuse("manifest.json");
  const manifest = parseVersioned("manifest.json", manifestBytes, Manifest, digest);
  const manifestHash = await sha256(manifestBytes);
  if (digest && manifestHash && !manifestHash.startsWith(digest)) {
    throw damaged("manifest.json", "does not match the snapshot's name", digest);
  }

  for (const path of withheld) delete manifest.files[path];

  async function bytes(path: string): Promise<Uint8Array> {
    const listed = manifest.files[path];
    if (!listed) throw damaged(path, "is not in the manifest", digest);
    return readOrRefuse(path, listed);
  }

  const tableOf = remember(async (name: TableName) => {
    const path = `${name}.parquet`;
    const listed = manifest.files[path];
    if (withheld.includes(path)) throw notPublished(name);
    if (!listed) throw lacking(`table \`${name}\``);
    const inParts = parts && isReadInParts(path, listed.bytes) ? await openParts(path, listed, parts) : undefined;
    return openTable(name, inParts ?? (await bytes(path)), (column) => isNullable(name, column));
  });

  // The two casts trust the format version and the hashes: checking a million rows would cost more than the answer.
  return {
    digest: digest ?? manifestHash ?? "unknown",
    manifest,
    bytes,
    ...(parts && { part: parts.read }),
    async columns<Name extends TableName, Column extends ColumnName<Name>>(name: Name, columns: readonly Column[]) {
      const table = await tableOf(name);
      const entries = await Promise.all(columns.map(async (column) => [column, await table.column(column)] as const));
      return Object.fromEntries(entries) as Columns<Name, Column>;
    },
    async rows<Name extends TableName>(name: Name, rows?: readonly number[]) {
      if (rows?.length === 0) return [];
      const table = await tableOf(name);
      const names = Object.keys(TABLES[name].shape);
      const columns = await Promise.all(
        names.map((column) => (rows ? table.cells(column, rows) : table.column(column))),
      );
      return Array.from({ length: rows?.length ?? table.length }, (_, index) => {
        const row: Record<string, unknown> = {};
        for (const [place, column] of names.entries()) row[column] = cell(columns, place)[index];
        return row as Row<Name>;
      });
    },
    async source(hash) {
      if (!manifest.files["sources.parquet"]) return null;
      const table = await tableOf("sources");
      const row = await table.find("hash", hash);
      return row < 0 ? null : String(await table.cellOnce("text", row));
    },
  };
}

function isNullable(table: TableName, column: string): boolean {
  const shape: Readonly<Record<string, z.ZodType>> = TABLES[table].shape;
  return shape[column]?.safeParse(null).success === true;
}

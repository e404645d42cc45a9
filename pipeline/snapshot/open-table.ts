import { type AsyncBuffer, parquetScan, parquetSchema } from "hyparquet";
import { cell } from "../graph/cell.ts";
import { remember } from "./remember.ts";
import { lacking } from "./verify.ts";

export interface Table {
  readonly length: number;
  readonly column: (name: string) => Promise<ArrayLike<unknown>>;
  readonly cells: (name: string, rows: readonly number[]) => Promise<unknown[]>;
  /** The first row that holds this ASCII text, or -1. Reads only the row groups whose bounds allow it. */
  readonly find: (name: string, text: string) => Promise<number>;
  /** Keeps nothing: for a column too large to hold decoded. */
  readonly cellOnce: (name: string, row: number) => Promise<unknown>;
}

/** Decodes one Parquet file on demand, by column and row group. A nullable column that is newer than the file is all null. */
export async function openTable(
  table: string,
  bytes: Uint8Array | AsyncBuffer,
  isNullable: (column: string) => boolean,
): Promise<Table> {
  // Not `bytes.slice`: on a Node buffer that is a view, and the reader needs a copy.
  const file: AsyncBuffer =
    "subarray" in bytes
      ? { byteLength: bytes.length, slice: (start, end) => new Uint8Array(bytes.subarray(start, end)).buffer }
      : bytes;
  let scan = await parquetScan({ file });
  const length = Number(scan.metadata.num_rows);
  const held = new Set(parquetSchema(scan.metadata).children.map(({ element }) => element.name));

  function check(column: string): void {
    if (!held.has(column) && !isNullable(column)) throw lacking(`column \`${column}\` in its table \`${table}\``);
  }

  /** A scan remembers its last read even if that failed, and a download may succeed the next time. */
  async function readColumn(part: { column: string; rowStart: number; rowEnd: number }): Promise<ArrayLike<unknown>> {
    if (!held.has(part.column)) return Array.from({ length: part.rowEnd - part.rowStart }, () => null);
    try {
      return await scan.readColumn(part);
    } catch (error) {
      scan = await parquetScan({ file, metadata: scan.metadata });
      throw error;
    }
  }

  const groupsOf = remember(async (column: string) => {
    check(column);
    return remember(async (group: number): Promise<ArrayLike<unknown>> =>
      readColumn({ column, ...cell(scan.ranges, group) }),
    );
  });

  function groupOf(row: number): number {
    return scan.ranges.findIndex(({ rowEnd }) => row < rowEnd);
  }

  return {
    length,
    column: remember(async (name) => {
      const read = await groupsOf(name);
      return join(await Promise.all(scan.ranges.map((_, group) => read(group))), length);
    }),
    async cells(name, rows) {
      const read = await groupsOf(name);
      const groups = rows.map(groupOf);
      const parts: ArrayLike<unknown>[] = [];
      await Promise.all([...new Set(groups)].map(async (group) => (parts[group] = await read(group))));
      return rows.map((row, index) => {
        const group = cell(groups, index);
        return cell(parts, group)[row - cell(scan.ranges, group).rowStart];
      });
    },
    async find(name, text) {
      const read = await groupsOf(name);
      for (const [group, { rowStart }] of scan.ranges.entries()) {
        const chunk = cell(scan.metadata.row_groups, group).columns.find(
          ({ meta_data }) => meta_data?.path_in_schema[0] === name,
        );
        const { min_value: least, max_value: most } = chunk?.meta_data?.statistics ?? {};
        if ((typeof least === "string" && text < least) || (typeof most === "string" && text > most)) continue;
        const index = Array.from(await read(group)).indexOf(text);
        if (index >= 0) return rowStart + index;
      }
      return -1;
    },
    async cellOnce(column, row): Promise<unknown> {
      check(column);
      return (await readColumn({ column, rowStart: row, rowEnd: row + 1 }))[0];
    },
  };
}

function join(parts: readonly ArrayLike<unknown>[], length: number): ArrayLike<unknown> {
  if (parts.length === 1) return cell(parts, 0);
  if (parts.every((part) => part instanceof Int32Array)) {
    const whole = new Int32Array(length);
    let offset = 0;
    for (const part of parts) {
      whole.set(part, offset);
      offset += part.length;
    }
    return whole;
  }
  return ([] as unknown[]).concat(...parts.map((part): unknown[] => (Array.isArray(part) ? part : Array.from(part))));
}

import { type Column, columnsOf } from "../../schemas/columns.ts";
import type { TableName, Tables } from "../../schemas/tables.ts";
import { withQuotedCodeMasked } from "../stages/write/with-quoted-code-masked.ts";
import type { ReadColumn } from "./snapshot-of-columns.ts";

const SURROGATE = /[\uD800-\uDFFF]/;

/** Each column as it would be read back from a written snapshot, made when it is first asked for. */
export function columnsOfTables(tables: Tables): ReadColumn {
  const masked = withQuotedCodeMasked(tables);
  const made = new Map<string, unknown[]>();
  return (table: TableName, name) => {
    const key = `${table}.${name}`;
    const column = columnsOf(table).find((it) => it.name === name);
    if (!column) throw new Error(`There is no column ${key}.`);
    const values = made.get(key) ?? valuesOf(masked[table], column);
    made.set(key, values);
    return values;
  };
}

function valuesOf(rows: readonly Readonly<Record<string, unknown>>[], { name, type, values }: Column): unknown[] {
  const cells = rows.map((row) => row[name] ?? null);
  if (type === "FLOAT") return cells.map((it) => (typeof it === "number" ? Math.fround(it) : it));
  return type === "VARCHAR" && values.length === 0 ? cells.map(asStored) : cells;
}

/** UTF-8 cannot hold half of a surrogate pair. */
function asStored(text: unknown): unknown {
  return typeof text === "string" && SURROGATE.test(text) ? Buffer.from(text).toString() : text;
}

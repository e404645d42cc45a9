import { z } from "zod";
import { type TableName, TABLES } from "./tables.ts";

export interface Column {
  readonly name: string;
  readonly type: "INTEGER" | "FLOAT" | "BOOLEAN" | "VARCHAR" | "INTEGER[]";
  readonly nullable: boolean;
  readonly description: string;
  /** For an enumeration, what it may hold. */
  readonly values: readonly string[];
}

export const TABLE_NAMES = Object.keys(TABLES).filter((name): name is TableName => name in TABLES);

/** A table's columns as DuckDB stores them, derived from its row's schema. */
export function columnsOf(table: TableName): Column[] {
  const shape: Readonly<Record<string, z.ZodType>> = TABLES[table].shape;
  return Object.entries(shape).map(([name, declared]) => {
    const schema = declared instanceof z.ZodNullable ? declared.unwrap() : declared;
    return {
      name,
      type: typeOf(schema, `${table}.${name}`),
      nullable: schema !== declared,
      description: declared.description ?? z.globalRegistry.get(schema)?.description ?? "",
      values: schema instanceof z.ZodEnum ? schema.options.map(String) : [],
    };
  });
}

function typeOf(schema: z.core.$ZodType, column: string): Column["type"] {
  if (schema instanceof z.ZodString || schema instanceof z.ZodEnum) return "VARCHAR";
  if (schema instanceof z.ZodBoolean) return "BOOLEAN";
  if (schema instanceof z.ZodNumber && schema.format === "int32") return "INTEGER";
  if (schema instanceof z.ZodNumber && schema.format === "float32") return "FLOAT";
  if (schema instanceof z.ZodArray && typeOf(schema.element, column) === "INTEGER") return "INTEGER[]";
  throw new Error(`The column ${column} has no Parquet type.`);
}

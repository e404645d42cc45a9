import type { SqlReference } from "../../../../schemas/sql-facts.ts";
import { readName, skipGroup, words } from "../../../text/sql/read-tokens.ts";
import type { Token } from "../../../text/sql/tokenize.ts";
import { printTokens } from "./print-tokens.ts";

const BUILT_IN_TYPES = words(`
  BIGINT BINARY BIT CHAR CHARACTER CURSOR DATE DATETIME DATETIME2 DATETIMEOFFSET DEC DECIMAL DOUBLE FLOAT GEOGRAPHY
  GEOMETRY HIERARCHYID IMAGE INT INTEGER JSON MONEY NATIONAL NCHAR NTEXT NUMERIC NVARCHAR REAL ROWVERSION SMALLDATETIME
  SMALLINT SMALLMONEY SQL_VARIANT SYSNAME TABLE TEXT TIME TIMESTAMP TINYINT UNIQUEIDENTIFIER VARBINARY VARCHAR VECTOR XML`);

export interface DataType {
  /** Empty where no type stands. */
  readonly text: string;
  /** Holds the type where it is not built in. */
  readonly references: readonly SqlReference[];
}

export function readDataType(tokens: readonly Token[], at: number): DataType {
  const read = readName(tokens, at);
  if (!read) return { text: "", references: [] };
  const { name, token } = read;
  const isTable = token.key === "TABLE";
  const text = printTokens(tokens.slice(at, isTable ? read.next : skipGroup(tokens, read.next)));
  if (name.schema === undefined && BUILT_IN_TYPES.has(name.name.toUpperCase())) return { text, references: [] };
  return { text, references: [{ action: "type", name, line: token.line, column: token.column }] };
}

import type { SqlChange, SqlColumn, SqlName, SqlReference } from "../../../../schemas/sql-facts.ts";
import { isIdentifier, keyAt, readName, splitAt, words } from "../../../text/sql/read-tokens.ts";
import { statementAccesses } from "../../../text/sql/statement-accesses.ts";
import type { Token } from "../../../text/sql/tokenize.ts";
import { hashTokens } from "./print-tokens.ts";
import { readDataType } from "./read-data-type.ts";

const CONSTRAINTS = words("CONSTRAINT PRIMARY FOREIGN UNIQUE CHECK INDEX DEFAULT");

type Item = readonly Token[];

export interface TableItems {
  readonly columns: readonly SqlColumn[];
  readonly references: readonly SqlReference[];
  /** The tokens of whatever is no column. */
  readonly constraints: readonly Token[];
}

/** Reads the comma-separated columns and constraints of a table or table type. */
export function readTableItems(items: readonly Item[]): TableItems {
  return {
    columns: items.flatMap(readColumn),
    references: items.flatMap(readReferences),
    constraints: items.filter((item) => !columnName(item)).flat(),
  };
}

/** `clauses` is what follows `ALTER TABLE name`. */
export function readAlterTable(name: SqlName, clauses: Item): SqlChange {
  const start = keyAt(clauses, 0) === "WITH" ? 2 : 0;
  const verb = keyAt(clauses, start);
  const items = splitAt(clauses.slice(start + (verb === "ALTER" ? 2 : 1)), ",");
  // `ALTER COLUMN a ADD SPARSE` and the like leave the column's type alone.
  const redefines = verb === "ALTER" && isIdentifier(clauses[start + 3]) && keyAt(clauses, start + 3) !== "ADD";
  const { columns, references } = readTableItems(verb === "ADD" || redefines ? items : []);
  const droppedColumns: string[] = [];
  const droppedConstraints: string[] = [];
  let dropped = droppedConstraints;
  for (const item of verb === "DROP" ? items : []) {
    if (keyAt(item, 0) === "COLUMN") dropped = droppedColumns;
    else if (keyAt(item, 0) === "CONSTRAINT") dropped = droppedConstraints;
    const target = item.find(({ key }) => !/^(COLUMN|CONSTRAINT|IF|EXISTS)$/.test(key));
    if (target) dropped.push(target.text);
  }
  return { kind: "alter_table", name, columns, references, droppedColumns, droppedConstraints };
}

function columnName(item: Item): Token | undefined {
  const [first] = item;
  const isPeriod = keyAt(item, 0) === "PERIOD" && keyAt(item, 1) === "FOR";
  return isIdentifier(first) && !CONSTRAINTS.has(first.key) && !isPeriod ? first : undefined;
}

function readColumn(item: Item): SqlColumn[] {
  const token = columnName(item);
  if (!token) return [];
  const { text: name, line, column } = token;
  const endLine = item.at(-1)?.line ?? line;
  return [{ name, line, column, endLine, type: readDataType(item, 1).text, hash: hashTokens(item) }];
}

function readReferences(item: Item): SqlReference[] {
  const column = columnName(item)?.text;
  const references = column === undefined ? [] : [...readDataType(item, 1).references];
  let owner = column;
  let constraint: string | undefined;
  let callsFrom: number | undefined;
  for (const [at, { key }] of item.entries()) {
    if (key === "CONSTRAINT") constraint = item[at + 1]?.text;
    else if (key === "FOREIGN" && keyAt(item, at + 2) === "(") owner ??= item[at + 3]?.text;
    else if (key === "AS" || key === "CHECK" || key === "DEFAULT") callsFrom ??= at;
    const read = key === "REFERENCES" ? readName(item, at + 1) : undefined;
    if (!read) continue;
    const { line, column: tokenColumn } = read.token;
    references.push({
      action: "foreign_key",
      name: read.name,
      line,
      column: tokenColumn,
      ...(constraint && { constraint }),
    });
  }
  // A computed column, a check or a default may call a function; `REFERENCES dbo.T (Id)` only looks like a call.
  const calls = statementAccesses(item.slice(callsFrom ?? item.length), "tsql").filter(
    (call) =>
      call.action === "executes" && !references.some((each) => each.line === call.line && each.column === call.column),
  );
  return [...references, ...calls.map((call) => ({ ...call, ...(constraint && { constraint }) }))].map((reference) => ({
    ...reference,
    ...(owner && { owner }),
  }));
}

import type { ColumnMention, RowShape } from "../../../../schemas/sql-contracts.ts";
import type { SqlName } from "../../../../schemas/sql-facts.ts";
import { keyAt, words } from "../read-tokens.ts";
import type { Statement } from "../split-statements.ts";
import type { ColumnScope, Shape } from "./column-scope.ts";
import { readExpression } from "./read-expression.ts";
import { readQuery } from "./read-query.ts";

const QUERIES = words("SELECT INSERT UPDATE DELETE MERGE WITH (");
/** Statements that may hold a query in parentheses. */
const HOLDERS = words("IF WHILE SET DECLARE RETURN");

export interface ScannedColumns {
  /** The first of each name and its tables. */
  readonly mentions: readonly ColumnMention<SqlName>[];
  /** What the first query yields, which for a view or an inline function is the only one. */
  readonly rows: RowShape<SqlName> | undefined;
}

/** The columns that statements name, each with the tables that it may be in. `changed` is a trigger's table. */
export function scanColumns(statements: readonly Statement[], changed?: SqlName): ScannedColumns {
  const mentions: ColumnMention<SqlName>[] = [];
  const relations = new Map<string, Shape>(
    changed ? ["inserted", "deleted"].map((name) => [name, { names: [], tables: [changed], open: false }]) : [],
  );
  const scope: ColumnScope = { sources: [], qualified: [], relations, outer: undefined, depth: 0, mentions };
  let rows: Shape | undefined;
  for (const statement of statements) {
    const tokens = keyAt(statement, 0) === "RETURN" && keyAt(statement, 1) === "(" ? statement.slice(1) : statement;
    if (QUERIES.has(keyAt(tokens, 0)) && keyAt(tokens, 1) !== "STATISTICS") {
      const shape = readQuery(tokens, scope);
      rows ??= shape;
    } else if (HOLDERS.has(keyAt(tokens, 0))) readExpression(tokens, scope, readQuery);
  }
  const lastFirst = mentions.toSorted((a, b) => b.line - a.line || b.column - a.column);
  const keyOf = ({ name, tables, open }: ColumnMention<SqlName>): string => {
    let key = `${name}\0${open}`;
    for (const table of tables) key += `\0${table.database}\0${table.schema}\0${table.name}`;
    return key;
  };
  return { mentions: [...new Map(lastFirst.map((each) => [keyOf(each), each])).values()], rows };
}

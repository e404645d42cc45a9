import type { Metrics } from "../../../../schemas/bound.ts";
import type { SqlObject, SqlObjectKind, SqlParameter, SqlReference } from "../../../../schemas/sql-facts.ts";
import { listedColumns } from "../../../text/sql/columns/read-sources.ts";
import { scanColumns } from "../../../text/sql/columns/scan-columns.ts";
import { keyAt, readGroup, type ReadName, readName, skipGroup, splitAt } from "../../../text/sql/read-tokens.ts";
import { joinStatements, type Statement } from "../../../text/sql/split-statements.ts";
import type { Token } from "../../../text/sql/tokenize.ts";
import { hashTokens, printTokens } from "./print-tokens.ts";
import { readDataType } from "./read-data-type.ts";
import { inSourceOrder, readReferences, withDynamicSql } from "./read-references.ts";
import { readTableItems } from "./read-table.ts";

type Content = Pick<SqlObject, "hash" | "references"> &
  Partial<Pick<SqlObject, "columns" | "parameters" | "returns" | "metrics" | "mentions" | "rows">>;

/** `statement` is the CREATE or ALTER that holds the name, and `body` the statements that belong to it. */
export function readObject(
  kind: SqlObjectKind,
  statement: Statement,
  { name, token, next }: ReadName,
  body: readonly Statement[],
): SqlObject {
  const content = readContent(kind, statement.slice(next), body);
  const { line, column } = token;
  const startLine = statement[0]?.line ?? line;
  const endLine = Math.max(line, (body.at(-1) ?? statement).at(-1)?.line ?? line);
  const references = inSourceOrder(content.references);
  return { kind, name, line, column, startLine, endLine, columns: [], ...content, references };
}

function readContent(kind: SqlObjectKind, rest: readonly Token[], body: readonly Statement[]): Content {
  if (kind === "synonym") return { hash: hashTokens(rest), references: nameAfter("FOR", rest, "synonym_for") };
  if (kind !== "table" && kind !== "sql_type") return readModule(kind, rest, body);
  const open = keyAt(rest, 0) === "AS" ? 2 : 0;
  if (keyAt(rest, open) !== "(") return { hash: hashTokens(rest), references: [] };
  const { columns, references, constraints } = readTableItems(readGroup(rest, open));
  return { hash: hashTokens(constraints), columns, references };
}

function readModule(kind: SqlObjectKind, rest: readonly Token[], statements: readonly Statement[]): Content {
  const head = rest.slice(0, findOutside(rest, isBodyStart));
  const body = [rest.slice(head.length + 1), ...statements];
  const tokens = joinStatements([rest, ...statements]);
  const isOnTable = kind === "trigger" && !/^(DATABASE|ALL)$/.test(keyAt(head, 1));
  const onTable = isOnTable ? nameAfter("ON", head, "triggered_by") : [];
  const { mentions, rows } = scanColumns(withDynamicSql(body), onTable[0]?.name);
  const common = { hash: hashTokens(tokens), metrics: measure(tokens), ...(mentions.length > 0 && { mentions }) };
  const references = readReferences(body);
  if (kind === "view") return { ...common, references, rows: keyAt(head, 0) === "(" ? listedColumns(head, 0) : rows };
  if (kind === "trigger") {
    return { ...common, references: [...onTable, ...references.filter((each) => !isChangedRows(each))] };
  }
  const items = parameterItems(head);
  const returnsAt = head.findIndex(({ key }) => key === "RETURNS") + 1;
  const returns =
    returnsAt > 0 ? readDataType(head, returnsAt + (head[returnsAt]?.kind === "variable" ? 1 : 0)) : undefined;
  const types = [...items.flatMap((item) => parameterType(item).references), ...(returns?.references ?? [])];
  return {
    ...common,
    parameters: items.map(readParameter),
    ...(returns && { returns: returns.text }),
    ...(returnsAt > 0 && keyAt(head, returnsAt) === "TABLE" && { rows }),
    references: [...types, ...references],
  };
}

/** Not the AS of `@id AS INT` or `EXECUTE AS OWNER`. */
function isBodyStart(tokens: readonly Token[], at: number): boolean {
  return keyAt(tokens, at) === "AS" && tokens[at - 1]?.kind !== "variable" && !keyAt(tokens, at - 1).startsWith("EXEC");
}

/** The first index outside parentheses that passes the test, else the length. */
function findOutside(tokens: readonly Token[], test: (tokens: readonly Token[], at: number) => boolean): number {
  let at = 0;
  while (at < tokens.length && !test(tokens, at)) at = Math.max(at + 1, skipGroup(tokens, at));
  return at;
}

function parameterItems(head: readonly Token[]): Token[][] {
  const end = findOutside(head, (tokens, at) => /^(WITH|FOR)$/.test(keyAt(tokens, at)));
  const items = keyAt(head, 0) === "(" ? readGroup(head, 0) : splitAt(head.slice(0, end), ",");
  return items.filter(([first]) => first?.kind === "variable");
}

function parameterType(item: readonly Token[]): ReturnType<typeof readDataType> {
  return readDataType(item, keyAt(item, 1) === "AS" ? 2 : 1);
}

function readParameter(item: readonly Token[]): SqlParameter {
  const plain = item.filter(({ key }) => !/^(OUT|OUTPUT|READONLY)$/.test(key));
  const [, value] = splitAt(plain, "=");
  return {
    name: item[0]?.text ?? "",
    type: parameterType(item).text,
    ...(value && { default: printTokens(value) }),
    ...(item.some(({ key }) => key === "OUT" || key === "OUTPUT") && { output: true }),
    ...(item.some(({ key }) => key === "READONLY") && { isTable: true }),
  };
}

function nameAfter(keyword: string, tokens: readonly Token[], action: SqlReference["action"]): SqlReference[] {
  const read = keyAt(tokens, 0) === keyword ? readName(tokens, 1) : undefined;
  return read ? [{ action, name: read.name, line: read.token.line, column: read.token.column }] : [];
}

function isChangedRows({ name }: SqlReference): boolean {
  return name.schema === undefined && /^(inserted|deleted)$/i.test(name.name);
}

function measure(tokens: readonly Token[]): Metrics {
  const metrics = { branches: 0, loops: 0, catches: 0 };
  let before = "";
  for (const { key } of tokens) {
    if (key === "IF" || key === "WHEN") metrics.branches++;
    else if (key === "WHILE") metrics.loops++;
    else if (key === "CATCH" && before === "BEGIN") metrics.catches++;
    before = key;
  }
  return metrics;
}

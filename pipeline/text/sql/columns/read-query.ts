import { commonTableBody, keyAt, readGroup, readName, skipGroup, splitAt, words } from "../read-tokens.ts";
import type { Token } from "../tokenize.ts";
import { type ColumnScope, mention, type Shape, shapeLabelled, shapeNamed, UNKNOWN_ROWS } from "./column-scope.ts";
import { dottedName, inside, readExpression } from "./read-expression.ts";
import { readSelectList, withoutTop } from "./read-select-list.ts";
import { listedColumns, readSources } from "./read-sources.ts";
import { type Clause, splitClauses } from "./split-clauses.ts";

const MAX_DEPTH = 32;
const SET_OPERATORS = words("UNION EXCEPT INTERSECT");
const CHANGES = words("UPDATE DELETE MERGE");
const CONDITIONS = words("WHERE GROUP HAVING ORDER");

/** Notes the columns that a SELECT, INSERT, UPDATE, DELETE or MERGE names, and gives the rows that it yields. */
export function readQuery(tokens: readonly Token[], outer: ColumnScope): Shape {
  if (outer.depth > MAX_DEPTH) return UNKNOWN_ROWS;
  const relations = new Map(outer.relations);
  const fresh = (): ColumnScope => ({ ...outer, relations, sources: [], qualified: [], depth: outer.depth + 1 });
  let at = 0;
  while (keyAt(tokens, at) === (at === 0 ? "WITH" : ",")) {
    const nameAt = at + (keyAt(tokens, at + 1) === "RECURSIVE" ? 2 : 1);
    const body = commonTableBody(tokens, nameAt);
    if (body === undefined) return UNKNOWN_ROWS;
    const name = tokens[nameAt]?.text.toLowerCase() ?? "";
    // It may name itself.
    relations.set(name, UNKNOWN_ROWS);
    const shape = readQuery(inside(tokens, body), fresh());
    relations.set(name, keyAt(tokens, nameAt + 1) === "(" ? listedColumns(tokens, nameAt + 1) : shape);
    at = skipGroup(tokens, body);
  }
  const blocks: Clause[][] = [[]];
  for (const clause of splitClauses(tokens.slice(at))) {
    if (SET_OPERATORS.has(clause.keyword)) blocks.push([{ keyword: "", tokens: withoutTop(clause.tokens) }]);
    // After a union, ORDER BY names the columns of the result.
    else if (clause.keyword !== "ORDER" || blocks.length === 1) blocks.at(-1)?.push(clause);
  }
  return blocks.map((block) => readBlock(block, fresh()))[0] ?? UNKNOWN_ROWS;
}

function readBlock(clauses: readonly Clause[], scope: ColumnScope): Shape {
  const conditions = clauses
    .filter(({ keyword }) => keyword === "FROM" || keyword === "USING")
    .flatMap(({ tokens }) => readSources(tokens, scope, readQuery));
  const [first] = clauses;
  let target = first && CHANGES.has(first.keyword) ? changedRows(first, scope, conditions) : undefined;
  let result = UNKNOWN_ROWS;
  for (const { keyword, tokens } of clauses) {
    if (keyword === "INSERT" || keyword === "INTO") {
      const filled = readInsert(tokens, target, scope);
      target ??= filled;
    } else if (keyword === "SELECT") result = readSelectList(tokens, scope, readQuery);
    else if (keyword === "SET") readAssignments(tokens, target ?? UNKNOWN_ROWS, scope);
    else if (keyword === "OUTPUT") {
      const qualified = ["inserted", "deleted"].map((label) => ({ label, shape: target ?? UNKNOWN_ROWS }));
      readSelectList(tokens, { ...scope, qualified }, readQuery);
    } else if (keyword === "RETURNING" && target) {
      readSelectList(tokens, { ...scope, sources: [{ label: undefined, shape: target }, ...scope.sources] }, readQuery);
    } else if (keyword === "WHEN") {
      const and = tokens.findIndex(({ key }) => key === "AND");
      if (and >= 0) readExpression(tokens.slice(and), scope, readQuery);
    } else if (keyword === "" && keyAt(tokens, 0) === "(") {
      result = readQuery(inside(tokens, 0), scope);
    } else if (keyword === "VALUES" || CONDITIONS.has(keyword)) {
      readExpression(tokens, scope, readQuery, keyword === "ORDER" || keyword === "HAVING" ? result.names : []);
    }
  }
  for (const condition of conditions) readExpression(condition, scope, readQuery);
  return result;
}

/** The target of UPDATE or DELETE is one of the statement's sources, or else joins them. */
function changedRows({ tokens }: Clause, scope: ColumnScope, conditions: Token[][]): Shape | undefined {
  const rest = withoutTop(tokens).filter(({ key }, at) => at > 0 || (key !== "FROM" && key !== "INTO"));
  if (rest.length === 0) return scope.sources[0]?.shape;
  const name = readName(rest, 0)?.name.name ?? rest[0]?.text ?? "";
  const own = { ...scope, outer: undefined };
  const isSame = (shape: Shape): boolean =>
    shape.tables.length === 1 && shape.tables[0]?.name.toLowerCase() === name.toLowerCase();
  const hasAlias = rest.length > (readName(rest, 0)?.next ?? 1) && !rest.some(({ key }) => key === "WITH");
  const repeated = shapeLabelled(name, own) ?? scope.sources.find(({ shape }) => isSame(shape))?.shape;
  if (repeated && !hasAlias && keyAt(rest, rest.length - 2) !== "AS") return repeated;
  const count = scope.sources.length;
  conditions.push(...readSources(rest, scope, readQuery));
  return scope.sources[count]?.shape;
}

/** `table (columns)`, or in a MERGE the columns alone. */
function readInsert(clause: readonly Token[], target: Shape | undefined, scope: ColumnScope): Shape {
  const tokens = withoutTop(clause).filter(({ key }) => key !== "INTO");
  const read = readName(tokens, 0);
  const shape = read ? shapeNamed(read.name, scope) : keyAt(tokens, 0) === "(" && target ? target : UNKNOWN_ROWS;
  let at = read?.next ?? 0;
  if (keyAt(tokens, at) === "WITH") at = skipGroup(tokens, at + 1);
  for (const item of keyAt(tokens, at) === "(" ? readGroup(tokens, at) : []) {
    const [name] = dottedName(item, 0);
    if (name && item.length === 1) mention(name, [shape], scope);
  }
  return shape;
}

function readAssignments(tokens: readonly Token[], target: Shape, scope: ColumnScope): void {
  for (const item of splitAt(tokens, ",")) {
    const [name, ...others] = dottedName(item, 0);
    const isPlain = name !== undefined && others.length === 0;
    if (isPlain) mention(name, [target], scope);
    readExpression(isPlain ? item.slice(1) : item, scope, readQuery);
  }
}

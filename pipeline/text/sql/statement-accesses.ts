import type { SqlArguments } from "../../../schemas/sql-contracts.ts";
import type { SqlAccess, SqlName } from "../../../schemas/sql-facts.ts";
import { isBuiltInFunction } from "./built-ins.ts";
import { readArguments } from "./read-arguments.ts";
import { commonTableBody, isIdentifier, keyAt, type ReadName, readName, skipGroup, words } from "./read-tokens.ts";
import { type Relation, resolveTargets, type Source } from "./resolve-targets.ts";
import type { Statement } from "./split-statements.ts";
import type { Dialect } from "./tokenize.ts";

/** Statements in which FROM, UPDATE and `name(` mean something else. */
const WITHOUT_ACCESSES = words("GRANT DENY REVOKE FETCH RESTORE BACKUP DBCC DROP CREATE ALTER");
const ENDS_FROM = words(`
  WHERE GROUP ORDER HAVING UNION EXCEPT INTERSECT SET FOR OPTION LIMIT WINDOW RETURNING OUTPUT VALUES CONFLICT DUPLICATE`);
const MODIFIERS = words("ONLY LATERAL IGNORE LOW_PRIORITY DELAYED HIGH_PRIORITY QUICK PERCENT");
const LOCK_HINTS = words("NOLOCK READUNCOMMITTED READPAST UPDLOCK HOLDLOCK ROWLOCK TABLOCK TABLOCKX INDEX");
/** Before these, INSERT, UPDATE and DELETE name no table. */
const BEFORE_CLAUSE = words("THEN FOR DO KEY ON");

/** The statement, or one pair of parentheses in it. */
interface Scope {
  isQuery: boolean;
  /** How many queries lie around it. */
  readonly outerQueries: number;
  inFrom: boolean;
  /** Set where the parentheses hold a derived table or a common table expression. */
  readonly relation?: Relation;
}

interface Scan {
  readonly tokens: Statement;
  readonly scopes: Scope[];
  readonly sources: Source[];
  readonly targets: Source[];
  readonly relations: Relation[];
  readonly calls: SqlAccess[];
  /** The next name or parenthesis is a table. */
  expectsSource: boolean;
}

/** What one statement reads, writes and executes, in no particular order. */
export function statementAccesses(tokens: Statement, dialect: Dialect): SqlAccess[] {
  if (WITHOUT_ACCESSES.has(keyAt(tokens, 0))) return [];
  const scopes = [{ isQuery: true, outerQueries: 0, inFrom: false }];
  const scan: Scan = { tokens, scopes, sources: [], targets: [], relations: [], calls: [], expectsSource: false };
  if (dialect === "any") readLoneCall(scan);
  for (let at = 0; at < tokens.length;) at = scan.expectsSource ? readSource(scan, at) : readClause(scan, at);
  if (scan.sources.length === 0 && scan.targets.length === 0) return scan.calls;
  return scan.calls.concat(resolveTargets(scan.targets, scan.sources, scan.relations));
}

function readClause(scan: Scan, at: number): number {
  const { tokens, scopes } = scan;
  const scope = scopes.at(-1);
  const key = keyAt(tokens, at);
  const before = keyAt(tokens, at - 1);
  if (!scope) return tokens.length;
  if (ENDS_FROM.has(key)) scope.inFrom = false;
  switch (key) {
    case "(":
      openScope(scan, false);
      return at + 1;
    case ")":
      return closeScope(scan, at);
    case "SELECT":
      scope.isQuery = true;
      scope.inFrom = false;
      return at + 1;
    case "FROM":
      // Not `EXTRACT(YEAR FROM x)` or `IS DISTINCT FROM x`.
      if (scope.isQuery && before !== "DISTINCT") scope.inFrom = scan.expectsSource = true;
      return at + 1;
    case "JOIN":
    case "APPLY":
      scan.expectsSource = key === "JOIN" || before === "CROSS" || before === "OUTER";
      return at + 1;
    case "USING":
      // After a join it lists columns; after the target of MERGE or DELETE, tables.
      if (!scope.inFrom && scope.isQuery) scope.inFrom = scan.expectsSource = true;
      return at + 1;
    case "WHEN":
      if (/^(MATCHED|NOT)$/.test(keyAt(tokens, at + 1))) scope.inFrom = false;
      return at + 1;
    case ",":
    case "WITH":
    case "RECURSIVE":
      scan.expectsSource = key === "," && scope.inFrom;
      return scope.inFrom ? at + 1 : openCommonTable(scan, at + 1);
    case "INSERT":
    case "UPDATE":
    case "DELETE":
    case "MERGE":
    case "TRUNCATE":
    case "INTO":
      scope.inFrom = false;
      if (key !== "INTO" && (BEFORE_CLAUSE.has(before) || keyAt(tokens, at + 1) === "(")) return at + 1;
      scope.isQuery = true;
      return readTarget(scan, at);
    case "EXEC":
    case "EXECUTE":
      return readProcedure(scan, keyAt(tokens, at + 2) === "=" ? at + 3 : at + 1);
    default:
      return key === "CALL" && (at === 0 || before === "{" || before === "=")
        ? readProcedure(scan, at + 1)
        : readCall(scan, at);
  }
}

function openScope(scan: Scan, inFrom: boolean, relation?: Relation): void {
  if (relation) scan.relations.push(relation);
  scan.scopes.push({ isQuery: false, outerQueries: queryDepth(scan), inFrom, relation });
}

function queryDepth({ scopes }: Scan): number {
  const scope = scopes.at(-1);
  return scope ? scope.outerQueries + Number(scope.isQuery) : 0;
}

function openCommonTable(scan: Scan, at: number): number {
  const body = commonTableBody(scan.tokens, at);
  if (body === undefined) return at;
  const relation = { kind: "common" as const, name: scan.tokens[at]?.text, first: scan.sources.length, last: 0 };
  openScope(scan, false, relation);
  return body + 1;
}

function closeScope(scan: Scan, at: number): number {
  const relation = scan.scopes.length > 1 ? scan.scopes.pop()?.relation : undefined;
  if (relation) {
    relation.last = scan.sources.length;
    relation.name ??= aliasAt(scan.tokens, at + 1);
  }
  return at + 1;
}

function readSource(scan: Scan, at: number): number {
  const { tokens } = scan;
  if (MODIFIERS.has(keyAt(tokens, at))) return at + 1;
  if (keyAt(tokens, at) === "(") {
    const relation = { kind: "derived" as const, name: undefined, first: scan.sources.length, last: 0 };
    openScope(scan, keyAt(tokens, at + 1) !== "WITH", relation);
    return at + 1;
  }
  scan.expectsSource = false;
  const read = readTable(tokens, at);
  if (!read) return at;
  if (keyAt(tokens, read.next) === "(" && !LOCK_HINTS.has(keyAt(tokens, read.next + 1))) {
    if (!isBuiltInFunction(read.name)) addCall(scan, read);
    return read.next;
  }
  scan.sources.push(sourceOf(scan, read, aliasAt(tokens, read.next)));
  return read.next;
}

function readTarget(scan: Scan, verbAt: number): number {
  const { tokens } = scan;
  const verb = keyAt(tokens, verbAt);
  let at = verbAt + 1;
  if (/^(STATISTICS|JOIN|OUTFILE|TEMP|TEMPORARY)$/.test(keyAt(tokens, at))) return at;
  if (keyAt(tokens, at) === "OR") at += 2;
  if (keyAt(tokens, at) === "TOP") at = Math.max(skipGroup(tokens, at + 1), at + 2);
  while (MODIFIERS.has(keyAt(tokens, at)) || /^(INTO|FROM|TABLE)$/.test(keyAt(tokens, at))) at++;
  const read = readTable(tokens, at);
  if (!read || isBuiltInRowset(read.name)) return at;
  scan.targets.push({ ...sourceOf(scan, read, undefined), mayBeAlias: verb === "UPDATE" || verb === "DELETE" });
  return read.next;
}

function isBuiltInRowset({ schema, name }: SqlName): boolean {
  return schema === undefined && /^OPEN(QUERY|ROWSET|DATASOURCE)$/i.test(name);
}

/** A table variable is read too, since its alias may be the statement's target. */
function readTable(tokens: Statement, at: number): ReadName | undefined {
  const token = tokens[at];
  if (token?.kind !== "variable") return readName(tokens, at);
  return { name: { name: `@${token.text}` }, token, next: at + 1 };
}

function sourceOf(scan: Scan, { name, token }: ReadName, alias: string | undefined): Source {
  return { name, alias, line: token.line, column: token.column, depth: queryDepth(scan) };
}

function aliasAt(tokens: Statement, at: number): string | undefined {
  const token = tokens[keyAt(tokens, at) === "AS" ? at + 1 : at];
  return isIdentifier(token) ? token.text : undefined;
}

function readProcedure(scan: Scan, at: number): number {
  const read = readName(scan.tokens, at);
  if (read && !read.name.name.startsWith("#")) addCall(scan, read, readArguments(scan.tokens.slice(read.next)));
  return read?.next ?? at;
}

/** T-SQL demands a schema on a scalar function of one's own. */
function readCall(scan: Scan, at: number): number {
  const read = keyAt(scan.tokens, at + 1) === "." ? readName(scan.tokens, at) : undefined;
  if (read?.name.schema === undefined) return at + 1;
  const isCall = keyAt(scan.tokens, read.next) === "(" && keyAt(scan.tokens, at - 1) !== ".";
  if (isCall && !isBuiltInFunction(read.name)) addCall(scan, read);
  return read.next;
}

/** `SELECT close_order($1)` is how PostgreSQL runs a function. */
function readLoneCall(scan: Scan): void {
  const { tokens } = scan;
  const read = keyAt(tokens, 0) === "SELECT" ? readName(tokens, 1) : undefined;
  if (!read || read.name.schema !== undefined || keyAt(tokens, read.next) !== "(") return;
  const rest = tokens.slice(skipGroup(tokens, read.next));
  if (!isBuiltInFunction(read.name) && !rest.some(({ key }) => key === "FROM")) addCall(scan, read);
}

function addCall(scan: Scan, { name, token }: ReadName, given?: SqlArguments): void {
  scan.calls.push({ action: "executes", name, line: token.line, column: token.column, ...(given && { given }) });
}

import type { SqlChange, SqlReference, SqlScript } from "../../../../schemas/sql-facts.ts";
import { keyAt, readName } from "../../../text/sql/read-tokens.ts";
import { joinStatements, splitStatements, type Statement } from "../../../text/sql/split-statements.ts";
import { HOLE, type Token, tokenize } from "../../../text/sql/tokenize.ts";
import { detectDialect } from "./detect-dialect.ts";
import { followDynamicSql, mayRunText, type Variables } from "./dynamic-sql.ts";
import { moduleEnd } from "./module-end.ts";
import { hashTokens } from "./print-tokens.ts";
import { readChanges } from "./read-changes.ts";
import { readHeader, startsModule } from "./read-header.ts";
import { readObject } from "./read-object.ts";
import { inSourceOrder, MAX_NESTING, statementReferences } from "./read-references.ts";
import { setVariables } from "./set-variables.ts";

const MAX_DIAGNOSTICS = 20;

interface Found {
  readonly changes: SqlChange[];
  readonly references: SqlReference[];
  readonly diagnostics: SqlScript["diagnostics"][number][];
  /** The statements outside any object. */
  readonly loose: Statement[];
}

export function readScript(text: string): SqlScript {
  const { tokens: written, commands, unclosed } = tokenize(text, "tsql");
  const tokens = setVariables(written, commands);
  const dialect = detectDialect(tokens);
  const found: Found = { changes: [], references: [], diagnostics: [], loose: [] };
  if ((dialect ?? "T-SQL") === "T-SQL") readStatements(tokens, found, 0);
  if (unclosed) report(found, unclosed.line, "A string, quoted name or comment is never closed, and hides the rest.");
  return {
    ...(dialect && { dialect }),
    changes: found.changes,
    references: inSourceOrder(firstOfEach(found.references)),
    hash: hashTokens(joinStatements(found.loose)),
    lines: text.split("\n").length,
    diagnostics: found.diagnostics,
  };
}

function readStatements(tokens: readonly Token[], found: Found, nesting: number): void {
  const statements = splitStatements(tokens);
  const variables: Variables = new Map();
  const followsText = nesting < MAX_NESTING && statements.some(mayRunText);
  let next = 0;
  for (const [at, statement] of statements.entries()) {
    if (nesting === 0) checkParentheses(statement, found);
    if (at < next) continue;
    const header = readHeader(statement);
    if (header && (header.verb === "CREATE" || startsModule(header))) {
      const read = readName(statement, header.nameAt);
      const { end, unclosedLine } = startsModule(header) ? moduleEnd(statements, at + 1, header.kind) : { end: at + 1 };
      next = end;
      if (unclosedLine !== undefined && nesting === 0) report(found, unclosedLine, "BEGIN has no END.");
      if (!read) report(found, statement[0]?.line ?? 1, `${header.verb} is not followed by a name.`);
      else if (!JSON.stringify(read.name).includes(HOLE)) {
        found.changes.push({
          kind: "define",
          object: readObject(header.kind, statement, read, statements.slice(at + 1, end)),
        });
      }
    } else if (keyAt(statement, 0) === "GO") {
      variables.clear();
    } else {
      found.loose.push(statement);
      for (const change of readChanges(statement)) found.changes.push(change);
      for (const each of statementReferences(statement))
        found.references.push(nesting ? { ...each, dynamic: true } : each);
      // Management Studio and migrations wrap a definition in a string to make it conditional.
      if (!followsText) continue;
      for (const inner of followDynamicSql(statement, variables)) readStatements(inner, found, nesting + 1);
    }
  }
}

/** A script of seed data names one table thousands of times. */
function firstOfEach(references: readonly SqlReference[]): SqlReference[] {
  const keyOf = ({ action, name }: SqlReference): string => [action, name.database, name.schema, name.name].join("\0");
  return [...new Map(references.toReversed().map((each) => [keyOf(each), each])).values()];
}

function checkParentheses(statement: Statement, found: Found): void {
  const open: Token[] = [];
  const stray = statement.find((token) => {
    if (token.key === "(") open.push(token);
    return token.key === ")" && !open.pop();
  });
  const unmatched = stray ?? open[0];
  if (unmatched) report(found, unmatched.line, "A parenthesis has no partner.");
}

function report(found: Found, line: number, message: string): void {
  if (found.diagnostics.length < MAX_DIAGNOSTICS) found.diagnostics.push({ line, code: "syntax_error", message });
}

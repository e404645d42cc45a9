import { commonTableBody, keyAt, words } from "./read-tokens.ts";
import type { Token } from "./tokenize.ts";

export type Statement = readonly Token[];

const STARTERS = words(`
  ALTER BACKUP BEGIN BREAK BULK CLOSE COMMIT CONTINUE CREATE DBCC DEALLOCATE DECLARE DELETE DENY DROP ELSE END EXEC
  EXECUTE FETCH GOTO GRANT IF INSERT MERGE OPEN PRINT RAISERROR RESTORE RETURN REVOKE ROLLBACK SELECT SET THROW
  TRUNCATE UPDATE USE WAITFOR WHILE WITH`);
const QUERIES = words("SELECT INSERT UPDATE DELETE MERGE");
const PERMISSIONS = words("GRANT DENY REVOKE");
const DEFINITIONS = words("CREATE ALTER DROP");
const SET_OPERATORS = words("UNION ALL EXCEPT INTERSECT DISTINCT");
/** After these, a verb names an event or a clause: `FOR UPDATE`, `THEN DELETE`, `AFTER INSERT, UPDATE`. */
const BEFORE_CLAUSE = words("THEN FOR DO KEY AFTER BEFORE OF OR , BULK");
const OBJECT_KINDS = words(`
  TABLE VIEW PROC PROCEDURE FUNCTION TRIGGER TYPE SYNONYM INDEX SCHEMA DATABASE SEQUENCE STATISTICS USER ROLE LOGIN`);

interface Open {
  readonly tokens: Token[];
  verb: string;
  /** The clause that the verb still needs, though its keyword could start a statement. */
  awaits: string;
  depth: number;
  cases: number;
}

/** T-SQL needs no semicolons, so a statement ends where the next begins. `GO` is a statement of its own. */
export function splitStatements(tokens: readonly Token[]): Statement[] {
  const statements: Statement[] = [];
  let open: Open | undefined;
  let at = -1;
  for (const token of tokens) {
    at++;
    const { key } = token;
    if (key === ";" || key === "GO") {
      if (key === "GO") statements.push([token]);
      open = undefined;
      continue;
    }
    if (!open || (STARTERS.has(key) && startsStatement(tokens, at, open))) {
      open = { tokens: [], verb: key, awaits: awaitedBy(key), depth: 0, cases: 0 };
      statements.push(open.tokens);
    } else if (open.depth === 0) {
      advance(open, key);
    }
    if (key === "(") open.depth++;
    else if (key === ")" && open.depth > 0) open.depth--;
    open.tokens.push(token);
  }
  return statements;
}

/** Several times faster than `flat`. */
export function joinStatements(statements: readonly Statement[]): Token[] {
  const tokens: Token[] = [];
  for (const statement of statements) for (const token of statement) tokens.push(token);
  return tokens;
}

function awaitedBy(verb: string): string {
  if (verb === "INSERT") return "SELECT";
  if (verb === "UPDATE") return "SET";
  return PERMISSIONS.has(verb) ? "TO" : "";
}

function advance(open: Open, key: string): void {
  if (key === "CASE") open.cases++;
  else if (key === "END") open.cases--;
  else if (open.verb === "WITH" && QUERIES.has(key)) {
    open.verb = key;
    open.awaits = awaitedBy(key);
  } else if (key === open.awaits || key === "VALUES" || (open.awaits === "TO" && key === "FROM")) open.awaits = "";
}

function startsStatement(tokens: readonly Token[], at: number, open: Open): boolean {
  const key = keyAt(tokens, at);
  const before = keyAt(tokens, at - 1);
  const after = keyAt(tokens, at + 1);
  if (open.awaits === "TO") return false;
  // No parenthesis holds a CREATE, so one that was left open does not swallow the next object.
  if (open.depth > 0) return key === "CREATE";
  if (key === open.awaits || (open.verb === "WITH" && QUERIES.has(key))) return false;
  switch (key) {
    case "SELECT":
      return !SET_OPERATORS.has(before);
    case "INSERT":
    case "UPDATE":
    case "DELETE":
      return !BEFORE_CLAUSE.has(before) && after !== "(" && !(before === "ON" && DEFINITIONS.has(open.verb));
    case "MERGE":
      return after !== "JOIN";
    case "SET":
      return before !== "UPDATE" && before !== "DELETE";
    case "WITH":
      return after === "XMLNAMESPACES" || commonTableBody(tokens, at + (after === "RECURSIVE" ? 2 : 1)) !== undefined;
    case "IF":
      return !(DEFINITIONS.has(open.verb) && (OBJECT_KINDS.has(before) || /^(COLUMN|CONSTRAINT)$/.test(before)));
    case "ALTER":
    case "DROP":
      return before !== "OR" && (open.verb !== "ALTER" || OBJECT_KINDS.has(after));
    case "ELSE":
    case "END":
      return open.cases === 0;
    case "EXEC":
    case "EXECUTE":
      return after !== "AS";
    case "FETCH":
      return before !== "ROWS" && before !== "ROW";
    default:
      // PostgreSQL allows `open` or `close` as a column's name.
      return !/^(,|SELECT|BY|WHERE|AND|=)$/.test(before) && !(before === "AS" && open.verb === "SELECT");
  }
}

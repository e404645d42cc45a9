import type { Position } from "../../../../schemas/expression.ts";
import { keyAt, readGroup, readName, skipGroup, splitAt } from "../../../text/sql/read-tokens.ts";
import type { Statement } from "../../../text/sql/split-statements.ts";
import { HOLE, type Token, tokenize } from "../../../text/sql/tokenize.ts";

const MAX_TEMPLATES = 8;
const MAX_PIECES = 500;

/** Placed at its first character. */
interface Piece extends Position {
  readonly text: string;
}
type Template = readonly Piece[];

interface Variable {
  readonly templates: readonly Template[];
  /** Until a value is used, another assignment is taken for another branch. */
  isUsed: boolean;
}

/** What each variable may hold, by lower-case name. */
export type Variables = Map<string, Variable>;

function executedAt(statement: Statement): number {
  return keyAt(statement, 2) === "=" ? 3 : 1;
}

/** Most bodies have no such statement, and their variables need not be followed. */
export function mayRunText(statement: Statement): boolean {
  const verb = keyAt(statement, 0);
  if (verb !== "EXEC" && verb !== "EXECUTE") return false;
  const at = executedAt(statement);
  return statement[at]?.kind === "variable" || keyAt(statement, at) === "(" || !!executeSqlArgument(statement, at);
}

/** Follows a statement's assignments, and returns the SQL that it executes from strings, placed in the script. */
export function followDynamicSql(statement: Statement, variables: Variables): Token[][] {
  const verb = keyAt(statement, 0);
  if (verb === "SET" || verb === "DECLARE" || verb === "SELECT") {
    for (const item of splitAt(splitAt(statement.slice(1), "FROM")[0] ?? [], ",")) assign(item, variables);
  }
  if (!mayRunText(statement)) return [];
  const at = executedAt(statement);
  const first = statement[at];
  if (first?.kind === "variable") {
    const exec = { text: "EXEC ", line: first.line, column: first.column };
    return evaluate([first], variables).map((name) => placedTokens([exec, ...name]));
  }
  const text = first?.key === "(" ? readGroup(statement, at)[0] : executeSqlArgument(statement, at);
  if (!first || !text) return [];
  return evaluate(text, variables).map((template) => {
    const tokens = placedTokens(template);
    // A text of which nothing is known could run any procedure.
    const isUnknown = tokens.length === 1 && tokens[0]?.text.includes(HOLE);
    return isUnknown ? [{ ...first, kind: "word", text: "EXEC", key: "EXEC" }, ...tokens] : tokens;
  });
}

function executeSqlArgument(statement: Statement, at: number): readonly Token[] | undefined {
  const read = readName(statement, at);
  if (read?.name.name.toLowerCase() !== "sp_executesql") return undefined;
  const [argument = []] = splitAt(statement.slice(read.next), ",");
  return keyAt(argument, 1) === "=" ? argument.slice(2) : argument;
}

function assign(item: readonly Token[], variables: Variables): void {
  const [target] = item;
  const equals = item.findIndex(({ key }) => key === "=");
  if (target?.kind !== "variable" || equals < 0) return;
  const value = item.slice(equals + 1);
  const appends = keyAt(item, equals - 1) === "+";
  const templates = evaluate(appends ? [target, ...item.slice(equals - 1, equals), ...value] : value, variables);
  const name = target.text.toLowerCase();
  const previous = variables.get(name);
  const others = previous && !previous.isUsed ? previous.templates.filter((each) => each.some(({ text }) => text)) : [];
  variables.set(name, { templates: [...templates, ...others].slice(0, MAX_TEMPLATES), isUsed: false });
}

function evaluate(expression: readonly Token[], variables: Variables, depth = 0): Template[] {
  return concatenate(splitAt(expression, "+").map((term) => evaluateTerm(term, variables, depth)));
}

function evaluateTerm(term: readonly Token[], variables: Variables, depth: number): readonly Template[] {
  const [first] = term;
  if (!first) return [[]];
  const { line, column } = first;
  if (term.length === 1 && first.kind === "string") {
    const quotes = first.text.split("'").length;
    return [[{ text: first.text, line, column: column + first.end - first.offset - first.text.length - quotes }]];
  }
  const variable = term.length === 1 ? variables.get(first.text.toLowerCase()) : undefined;
  if (variable && first.kind === "variable") {
    variable.isUsed = true;
    return variable.templates;
  }
  const open = first.key === "(" ? 0 : 1;
  if (depth < 8 && keyAt(term, open) === "(" && skipGroup(term, open) === term.length) {
    const values = (): Template[][] => readGroup(term, open).map((each) => evaluate(each, variables, depth + 1));
    const text = (value: string): Template[] => [[{ text: value, line, column }]];
    if (first.key === "(" || first.key === "CONCAT") return concatenate(values());
    if (first.key === "QUOTENAME") return concatenate([text("["), ...values().slice(0, 1), text("]")]);
    // Nearly always a line break.
    if (first.key === "CHAR" || first.key === "NCHAR") return text(" ");
  }
  return [[{ text: HOLE, line, column }]];
}

function concatenate(parts: readonly (readonly Template[])[]): Template[] {
  let templates: Template[] = [[]];
  for (const part of parts) {
    templates = templates
      .flatMap((start) => part.map((end) => [...start, ...end].slice(0, MAX_PIECES)))
      .slice(0, MAX_TEMPLATES);
  }
  return templates;
}

function placedTokens(template: Template): Token[] {
  const { tokens } = tokenize(template.map(({ text }) => text).join(""), "tsql");
  const placed: Token[] = [];
  let offset = 0;
  for (const piece of template) {
    let { line, column } = piece;
    for (let at = 0; at < piece.text.length; at++, offset++) {
      const token = tokens[placed.length];
      if (token?.offset === offset) placed.push({ ...token, line, column });
      const character = piece.text[at];
      // A quote is written twice in the script.
      column = character === "\n" ? 1 : column + (character === "'" ? 2 : 1);
      if (character === "\n") line++;
    }
  }
  return placed;
}

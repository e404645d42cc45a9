import { isBuiltInFunction } from "../built-ins.ts";
import { isIdentifier, keyAt, readGroup, readName, skipGroup, words } from "../read-tokens.ts";
import { HOLE, type Token } from "../tokenize.ts";
import { type ColumnScope, innerScope, type Shape, shapeNamed, UNKNOWN_ROWS } from "./column-scope.ts";
import { inside, type ReadQuery, startsQuery } from "./read-expression.ts";

const JOINS = words("JOIN APPLY ,");
const JOIN_KINDS = words("INNER LEFT RIGHT FULL CROSS OUTER");
const NO_ALIASES = words("NATURAL TABLESAMPLE");
const MAX_NESTED_JOINS = 32;

/** Adds the sources of a FROM clause to the scope, and returns its conditions and arguments, which name them. */
export function readSources(
  tokens: readonly Token[],
  scope: ColumnScope,
  readQuery: ReadQuery,
  nesting = 0,
): Token[][] {
  const expressions: Token[][] = [];

  function readSource(start: number): number {
    const first = keyAt(tokens, start) === "LATERAL" ? start + 1 : start;
    const read = readName(tokens, first);
    let at = read?.next ?? (keyAt(tokens, first) === "(" ? first : first + 1);
    const isBuiltIn = read && keyAt(tokens, at) === "(" && isBuiltInFunction(read.name);
    let shape = read && !isBuiltIn ? shapeNamed(read.name, scope) : UNKNOWN_ROWS;
    if (keyAt(tokens, at) === "(") {
      const content = inside(tokens, at);
      if (
        !read &&
        startsQuery(
          content,
          content.findIndex(({ key }) => key !== "("),
        )
      ) {
        // Only APPLY and LATERAL see the sources before them.
        const seesOthers = first > start || keyAt(tokens, start - 1) === "APPLY";
        shape = readQuery(content, innerScope(seesOthers ? scope : { ...scope, sources: [] }));
      } else if (!read && keyAt(content, 0) !== "VALUES" && nesting < MAX_NESTED_JOINS) {
        expressions.push(...readSources(content, scope, readQuery, nesting + 1));
        return skipGroup(tokens, at);
      } else if (keyAt(content, 0) !== "NOLOCK") expressions.push(content);
      at = skipGroup(tokens, at);
    }
    // Hints, or the columns of OPENJSON.
    if (keyAt(tokens, at) === "WITH") at = skipGroup(tokens, at + 1);
    if (keyAt(tokens, at) === "AS") at++;
    const alias = tokens[at];
    const hasAlias = isIdentifier(alias) && !NO_ALIASES.has(alias.key);
    if (hasAlias && !read && keyAt(tokens, at + 1) === "(") shape = listedColumns(tokens, at + 1);
    const label = hasAlias ? alias.text : (read?.name.name ?? tokens[first]?.text);
    scope.sources.push({ label: label?.toLowerCase(), shape });
    return hasAlias ? at + 1 : at;
  }

  let condition: Token[] | undefined;
  for (let at = readSource(0); at < tokens.length;) {
    const key = keyAt(tokens, at);
    const next = Math.max(at + 1, skipGroup(tokens, at));
    if (JOINS.has(key)) {
      condition = undefined;
      at = readSource(next);
      continue;
    }
    if (key === "ON") expressions.push((condition = []));
    else if (key === "PIVOT" || key === "UNPIVOT") {
      condition = undefined;
      scope.sources.push({ label: undefined, shape: UNKNOWN_ROWS });
    } else if (JOIN_KINDS.has(key) && keyAt(tokens, next) !== "(") condition = undefined;
    else if (condition) for (const token of tokens.slice(at, next)) condition.push(token);
    at = next;
  }
  // What is only known at run time may join more.
  if (tokens.some(({ text }) => text === HOLE)) scope.sources.push({ label: undefined, shape: UNKNOWN_ROWS });
  return expressions;
}

/** Rows whose columns are listed in the parentheses that open at `at`. */
export function listedColumns(tokens: readonly Token[], at: number): Shape {
  return { names: readGroup(tokens, at).map(([name]) => name?.text.toLowerCase() ?? ""), tables: [], open: false };
}

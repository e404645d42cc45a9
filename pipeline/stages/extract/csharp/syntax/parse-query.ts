import { NO_NODES, type Node } from "./node.ts";
import { parseType } from "./parse-type.ts";
import {
  accept,
  acceptWord,
  as,
  expect,
  expectWord,
  fail,
  finish,
  isWord,
  parseIdentifier,
  type Parser,
  peek,
  typeAt,
} from "./parser.ts";
import { NONE, skipToName } from "./skip-type.ts";

export function isQuery(parser: Parser): boolean {
  if (!isWord(parser, "from")) return false;
  if (peek(parser, 1) === "identifier" && peek(parser, 2) === "in") return true;
  const name = skipToName(parser, parser.at + 1, "declaration");
  return name !== NONE && typeAt(parser, name + 1) === "in";
}

/** Each clause has its variable as text, and its expressions as children. */
export function parseQuery(parser: Parser): Node {
  const first = parser.at;
  const clauses: Node[] = [];
  parser.queries++;
  for (;;) {
    const clause = parseClause(parser);
    clauses.push(clause);
    if (clause.type !== "select_clause" && clause.type !== "group_clause") continue;
    const { at } = parser;
    if (!acceptWord(parser, "into")) break;
    clauses.push(finish(parser, "into_clause", at, NO_NODES, parseIdentifier(parser).text));
  }
  parser.queries--;
  return finish(parser, "query_expression", first, clauses);
}

function parseClause(parser: Parser): Node {
  const first = parser.at;
  const children: Node[] = [];
  const valueAfter = (word: string): boolean =>
    acceptWord(parser, word) && children.push(parser.expression(parser)) > 0;
  if (acceptWord(parser, "from")) return finish(parser, "from_clause", first, children, parseRange(parser, children));
  if (acceptWord(parser, "join")) {
    const variable = parseRange(parser, children);
    if (!valueAfter("on") || !valueAfter("equals")) fail(parser);
    if (acceptWord(parser, "into")) children.push(as("name", parseIdentifier(parser)));
    return finish(parser, "join_clause", first, children, variable);
  }
  if (acceptWord(parser, "let")) {
    const { text } = parseIdentifier(parser);
    expect(parser, "=");
    return finish(parser, "let_clause", first, [parser.expression(parser)], text);
  }
  if (valueAfter("where")) return finish(parser, "where_clause", first, children);
  if (valueAfter("select")) return finish(parser, "select_clause", first, children);
  if (valueAfter("group")) return valueAfter("by") ? finish(parser, "group_clause", first, children) : fail(parser);
  expectWord(parser, "orderby");
  do {
    children.push(parser.expression(parser));
    if (!acceptWord(parser, "ascending")) acceptWord(parser, "descending");
  } while (accept(parser, ","));
  return finish(parser, "order_clause", first, children);
}

/** `Type name in source`; returns the name. */
function parseRange(parser: Parser, into: Node[]): string {
  if (peek(parser, 1) !== "in") into.push(as("type", parseType(parser)));
  const { text } = parseIdentifier(parser);
  expect(parser, "in");
  into.push(parser.expression(parser));
  return text;
}

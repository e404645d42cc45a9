import { NO_NODES, type Node } from "./node.ts";
import { parseAttributeList } from "./parse-arguments.ts";
import { isTypeDeclaration, parseDeclaration, parseMembers } from "./parse-declaration.ts";
import { parseBinary, parseExpression } from "./parse-expression.ts";
import { parseBlock, parseStatement } from "./parse-statement.ts";
import { parseType } from "./parse-type.ts";
import {
  ABANDONED,
  accept,
  advance,
  as,
  enter,
  expect,
  expectSemicolon,
  finish,
  isWord,
  leaf,
  leave,
  moveTo,
  parseIdentifier,
  type Parser,
  peek,
  type Problem,
  textAt,
} from "./parser.ts";
import { countStrayBraces, parseOrSkip } from "./recover.ts";
import { NONE, skipToName } from "./skip-type.ts";
import { tokenize } from "./tokenize.ts";
import type { Tokens } from "./tokens.ts";

export interface Parsed {
  /** What follows a file-scoped namespace is its sibling. */
  readonly nodes: readonly Node[];
  readonly tokens: Tokens;
  readonly problems: readonly Problem[];
}

function startParser(source: string): Parser {
  const { types, texts, starts, partners } = tokenize(source);
  return {
    types,
    texts,
    starts,
    partners,
    source,
    problems: [],
    expression: parseExpression,
    binary: parseBinary,
    block: parseBlock,
    at: 0,
    type: types[0] ?? "end",
    depth: 0,
    queries: 0,
    conditionals: 0,
    strayBraces: countStrayBraces(types),
  };
}

/** Ends on any text. The text has no conditional directives left. */
export function parseFile(source: string): Parsed {
  const parser = startParser(source);
  const nodes: Node[] = [];
  while (parser.type !== "end") parseOrSkip(parser, parseTopLevel, nodes, false);
  return { nodes, tokens: parser, problems: parser.problems };
}

export function isExpression(source: string): boolean {
  const parser = startParser(source);
  try {
    parseExpression(parser);
  } catch (error) {
    if (error !== ABANDONED) throw error;
  }
  return parser.type === "end" && parser.problems.length === 0;
}

function parseTopLevel(parser: Parser): Node {
  const first = parser.at;
  const directive = parseDirective(parser);
  if (directive) return directive;
  if (parser.type === ";" || isTypeDeclaration(parser)) return parseDeclaration(parser);
  return finish(parser, "global_statement", first, [parseStatement(parser)]);
}

function parseInNamespace(parser: Parser): Node {
  return parseDirective(parser) ?? parseDeclaration(parser);
}

/** What only a file or a namespace can hold. */
function parseDirective(parser: Parser): Node | undefined {
  const first = parser.at;
  const next = textAt(parser, first + 1);
  if (parser.type === "namespace") return parseNamespace(parser);
  if (isUsingDirective(parser)) return parseUsing(parser);
  if (parser.type === "[" && (next === "assembly" || next === "module") && peek(parser, 2) === ":")
    return finish(parser, "global_attributes", first, parseAttributeList(parser, []));
  if (parser.type !== "extern" || next !== "alias") return undefined;
  moveTo(parser, first + 2);
  parseIdentifier(parser);
  expectSemicolon(parser);
  return finish(parser, "empty", first, NO_NODES);
}

function isUsingDirective(parser: Parser): boolean {
  if (parser.type !== "using") return isWord(parser, "global") && peek(parser, 1) === "using";
  const name = skipToName(parser, parser.at + 1, "declaration");
  return peek(parser, 1) !== "(" && (name === NONE || parser.types[name + 1] !== "=");
}

function parseUsing(parser: Parser): Node {
  const first = parser.at;
  const children = parser.type === "using" ? [] : [leaf(parser, "modifier")];
  expect(parser, "using");
  while (parser.type === "static" || parser.type === "unsafe") children.push(leaf(parser, "modifier"));
  if (peek(parser, 1) === "=") {
    children.push(as("name", parseIdentifier(parser)));
    advance(parser);
  }
  children.push(as("type", parseType(parser)));
  expectSemicolon(parser);
  return finish(parser, "using", first, children);
}

/** Its text is its dotted name. A file-scoped one has no body. */
function parseNamespace(parser: Parser): Node {
  const first = parser.at;
  enter(parser);
  advance(parser);
  let name = parseIdentifier(parser).text;
  while (accept(parser, ".")) name += `.${parseIdentifier(parser).text}`;
  const children = parser.type === "{" ? [as("body", parseMembers(parser, first, parseInNamespace))] : NO_NODES;
  if (children.length === 0) expectSemicolon(parser);
  return leave(parser, finish(parser, "namespace", first, children, name));
}

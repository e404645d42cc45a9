import { NO_NODES, type Node } from "./node.ts";
import { isDeconstruction, parseDeclarationExpression } from "./parse-arguments.ts";
import { declaredName, parseLocal, parseVariablesOrExpression } from "./parse-local.ts";
import { parseCase } from "./parse-pattern.ts";
import { parseEnclosed, parsePostfix } from "./parse-primary.ts";
import { isModifier } from "./parse-signature.ts";
import { parseType } from "./parse-type.ts";
import {
  accept,
  acceptWord,
  advance,
  enter,
  expect,
  expectSemicolon,
  finish,
  isWord,
  leave,
  moveTo,
  parseIdentifier,
  type Parser,
  peek,
  report,
} from "./parser.ts";
import { parseOrSkip } from "./recover.ts";
import { NONE } from "./skip-type.ts";
import { VISIBILITIES } from "./tokens.ts";

export function parseBlock(parser: Parser): Node {
  const first = parser.at;
  const statements: Node[] = [];
  expect(parser, "{");
  while (!endsBlock(parser)) parseOrSkip(parser, parseStatement, statements, true);
  if (!accept(parser, "}")) report(parser, parser.at - 1);
  return finish(parser, "block", first, statements);
}

/** A member ends every block that was left open. */
function endsBlock({ type }: Parser): boolean {
  return type === "}" || type === "end" || VISIBILITIES.has(type);
}

export function parseStatement(parser: Parser): Node {
  enter(parser);
  while (parser.type === "identifier" && peek(parser, 1) === ":") moveTo(parser, parser.at + 2);
  const first = parser.at;
  const next = peek(parser, 1);
  if (next === "using" || next === "foreach") acceptWord(parser, "await");
  if ((next === "return" || next === "break") && isWord(parser, "yield")) {
    advance(parser);
    return leave(parser, parseExit(parser, "yield", first));
  }
  return leave(parser, parseByKeyword(parser, first) ?? parseSimple(parser));
}

function parseSimple(parser: Parser): Node {
  const isDeclared = parser.type === "[" || (parser.type !== "new" && isModifier(parser, parser.at));
  if (isDeclared || declaredName(parser) !== NONE) return parseLocal(parser);
  const expression = parser.expression(parser);
  expectSemicolon(parser);
  return expression;
}

/** A statement that only gives its parts a scope, such as `lock`, is a `block` of them. */
function parseByKeyword(parser: Parser, first: number): Node | undefined {
  const { type } = parser;
  switch (type) {
    case "identifier":
      return undefined;
    case "{":
      return parseBlock(parser);
    case "if": {
      const children = [parseHead(parser, parser.expression), parseStatement(parser)];
      if (accept(parser, "else")) children.push(parseStatement(parser));
      return finish(parser, "if", first, children);
    }
    case "return":
    case "throw":
      return parseExit(parser, type, first);
    case "foreach":
      return parseForEach(parser, first);
    case "for":
      return parseFor(parser, first);
    case "while":
      return loop(parser, first, [parseHead(parser, parser.expression)], [parseStatement(parser)]);
    case "do":
      return parseDo(parser, first);
    case "switch":
      return parseSwitch(parser, first);
    case "try":
      return parseTry(parser, first);
    case "using":
    case "lock":
    case "fixed":
      if (peek(parser, 1) === "(")
        return finish(parser, "block", first, [parseHead(parser, parseVariablesOrExpression), parseStatement(parser)]);
      return accept(parser, "using") ? parseLocal(parser) : undefined;
    case "checked":
    case "unchecked":
    case "unsafe":
      if (peek(parser, 1) !== "{") return undefined;
      advance(parser);
      return finish(parser, "block", first, [parseBlock(parser)]);
    case "goto":
    case "break":
    case "continue":
    case ";":
      return parseJump(parser, first);
    default:
      return undefined;
  }
}

/** The keyword, and what its parentheses hold. */
function parseHead(parser: Parser, parse: (parser: Parser) => Node): Node {
  advance(parser);
  return parseEnclosed(parser, parse);
}

function parseExit(parser: Parser, type: string, first: number): Node {
  advance(parser);
  const children = parser.type === ";" ? NO_NODES : [parser.expression(parser)];
  expectSemicolon(parser);
  return finish(parser, type, first, children);
}

/** Of `goto case`, the constant is left. */
function parseJump(parser: Parser, first: number): Node {
  let constant: Node | undefined;
  if (accept(parser, "goto")) {
    if (accept(parser, "case")) constant = parser.expression(parser);
    else if (!accept(parser, "default")) parseIdentifier(parser);
  } else if (parser.type !== ";") advance(parser);
  expectSemicolon(parser);
  return constant ?? finish(parser, "empty", first, NO_NODES);
}

function loop(parser: Parser, first: number, always: Node[], repeated: readonly Node[]): Node {
  always.push(finish(parser, "optional_block", first, repeated));
  return finish(parser, "loop", first, always);
}

function parseDo(parser: Parser, first: number): Node {
  advance(parser);
  const body = parseStatement(parser);
  expect(parser, "while");
  const condition = parseEnclosed(parser, parser.expression);
  expectSemicolon(parser);
  return loop(parser, first, [condition], [body]);
}

function parseFor(parser: Parser, first: number): Node {
  const partsUpTo = (closer: string): Node[] => {
    const parts: Node[] = [];
    if (parser.type !== closer) {
      do parts.push(parseVariablesOrExpression(parser));
      while (accept(parser, ","));
    }
    expect(parser, closer);
    return parts;
  };
  advance(parser);
  expect(parser, "(");
  const always = partsUpTo(";");
  if (parser.type !== ";") always.push(parser.expression(parser));
  expect(parser, ";");
  const updates = partsUpTo(")");
  return loop(parser, first, always, [parseStatement(parser), ...updates]);
}

/** Its variable, its source and its body. */
function parseForEach(parser: Parser, first: number): Node {
  advance(parser);
  expect(parser, "(");
  const declares = isDeconstruction(parser) || declaredName(parser) !== NONE;
  const variable = declares ? parseDeclarationExpression(parser) : parsePostfix(parser);
  expect(parser, "in");
  const source = parser.expression(parser);
  expect(parser, ")");
  return finish(parser, "foreach", first, [variable, source, parseStatement(parser)]);
}

/** Its value, and then a `section` of cases and statements for each group of labels. */
function parseSwitch(parser: Parser, first: number): Node {
  advance(parser);
  const children = [parsePostfix(parser)];
  expect(parser, "{");
  while (!endsBlock(parser)) {
    const start = parser.at;
    const section: Node[] = [];
    while (isLabel(parser)) parseOrSkip(parser, parseLabel, section, true);
    while (!endsBlock(parser) && !isLabel(parser)) parseOrSkip(parser, parseStatement, section, true);
    children.push(finish(parser, "section", start, section));
  }
  if (!accept(parser, "}")) report(parser, parser.at - 1);
  return finish(parser, "switch_statement", first, children);
}

function isLabel(parser: Parser): boolean {
  return parser.type === "case" || (parser.type === "default" && peek(parser, 1) === ":");
}

function parseLabel(parser: Parser): Node {
  const { at: first, type } = parser;
  advance(parser);
  // Its colon is awaited as a conditional's is.
  parser.conditionals++;
  const label = type === "case" ? parseCase(parser) : finish(parser, "case", first, NO_NODES);
  parser.conditionals--;
  expect(parser, ":");
  return label;
}

function parseTry(parser: Parser, first: number): Node {
  advance(parser);
  const children = [parseBlock(parser)];
  for (let start = parser.at; accept(parser, "catch"); start = parser.at) {
    const parts = parser.type === "(" ? [parseEnclosed(parser, parseCaught)] : [];
    if (isWord(parser, "when")) parts.push(parseHead(parser, parser.expression));
    parts.push(parseBlock(parser));
    children.push(finish(parser, "optional_block", start, parts));
  }
  if (accept(parser, "finally")) children.push(finish(parser, "block", first, [parseBlock(parser)]));
  return finish(parser, "block", first, children);
}

function parseCaught(parser: Parser): Node {
  const first = parser.at;
  const children = [parseType(parser)];
  if (parser.type !== ")") children.push(parseIdentifier(parser));
  return finish(parser, "declaration_expression", first, children);
}

import type { Node } from "./node.ts";
import {
  accept,
  advance,
  enter,
  fail,
  finish,
  leave,
  moveTo,
  parseIdentifier,
  parseList,
  type Parser,
  pastBrackets,
  peek,
  textAt,
  typeAt,
} from "./parser.ts";
import { parseDeclaredType, parseName } from "./parse-type.ts";
import { NONE, skipReference, skipToName } from "./skip-type.ts";

/** Adds those in the round or square brackets that start here. */
export function parseArguments(parser: Parser, into: Node[]): Node[] {
  return parseList(parser, parser.type === "(" ? ")" : "]", parseArgument, into);
}

export function parseArgumentList(parser: Parser): Node {
  const first = parser.at;
  if (parser.type !== "(") fail(parser);
  return finish(parser, "argument_list", first, parseArguments(parser, []));
}

/** An expression, which a `reference_argument` and then a `named_argument` may wrap. */
export function parseArgument(parser: Parser): Node {
  if (parser.type !== "identifier" || peek(parser, 1) !== ":") return parseArgumentValue(parser);
  const first = parser.at;
  const { text } = parseIdentifier(parser);
  advance(parser);
  return finish(parser, "named_argument", first, [parseArgumentValue(parser)], text);
}

function parseArgumentValue(parser: Parser): Node {
  const first = parser.at;
  if (parser.type !== "out" && parser.type !== "ref") {
    accept(parser, "in");
    return parser.expression(parser);
  }
  const isOut = parser.type === "out";
  advance(parser);
  const declares = isOut && skipToName(parser, skipReference(parser, parser.at), "declaration") !== NONE;
  return finish(parser, "reference_argument", first, [
    declares ? parseDeclarationExpression(parser) : parser.expression(parser),
  ]);
}

/** A type, and what it declares. */
export function parseDeclarationExpression(parser: Parser): Node {
  const first = parser.at;
  return finish(parser, "declaration_expression", first, [parseDeclaredType(parser), parseDesignation(parser)]);
}

/** A name, or the names of a deconstruction. */
export function parseDesignation(parser: Parser): Node {
  if (parser.type !== "(") return parseIdentifier(parser);
  const first = parser.at;
  enter(parser);
  return leave(parser, finish(parser, "designations", first, parseList(parser, ")", parseDesignation, [])));
}

/** `var (a, b)`, before `=` or `in` or among other targets. */
export function isDeconstruction(parser: Parser): boolean {
  if (peek(parser, 1) !== "(" || textAt(parser, parser.at) !== "var") return false;
  return ["=", "in", ",", ")"].includes(typeAt(parser, pastBrackets(parser, parser.at + 1)));
}

/** Adds an `attribute`, with its name and then its arguments, for each one of the lists that start here. */
export function parseAttributes(parser: Parser, into: Node[]): Node[] {
  while (parser.type === "[") parseAttributeList(parser, into);
  return into;
}

export function parseAttributeList(parser: Parser, into: Node[]): Node[] {
  // The colon after a target takes the place of the opening bracket.
  if (peek(parser, 2) === ":") moveTo(parser, parser.at + 2);
  return parseList(parser, "]", parseAttribute, into);
}

function parseAttribute(parser: Parser): Node {
  const first = parser.at;
  const children = [parseName(parser)];
  if (parser.type === "(") parseArguments(parser, children);
  return finish(parser, "attribute", first, children);
}

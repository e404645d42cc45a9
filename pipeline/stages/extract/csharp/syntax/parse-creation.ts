import type { Node } from "./node.ts";
import { parseArgumentList, parseArguments } from "./parse-arguments.ts";
import { parseType } from "./parse-type.ts";
import {
  accept,
  advance,
  as,
  enter,
  expect,
  fail,
  finish,
  leave,
  link,
  moveTo,
  parseIdentifier,
  parseList,
  type Parser,
  pastBrackets,
  peek,
  typeAt,
} from "./parser.ts";
import { NONE, skipSuffix, skipType } from "./skip-type.ts";

/** After `new` or `stackalloc`: any of a type, an `argument_list` or `sizes`, and an initialiser. */
export function parseCreation(parser: Parser): Node {
  const first = parser.at;
  advance(parser);
  if (parser.type === "{") return finish(parser, "anonymous_object", first, parseList(parser, "}", parseMember, []));
  if (parser.type === "[") {
    moveTo(parser, pastBrackets(parser, parser.at));
    return finish(parser, "array_creation", first, [parseInitializer(parser)]);
  }
  const children: Node[] = [];
  let isArray = false;
  if (parser.type !== "(" || isArrayOfTuples(parser)) {
    const type = parseCreatedType(parser, children);
    isArray = type.type === "array_type";
    children.push(as("type", type));
  }
  if (!isArray && parser.type !== "{") children.push(parseArgumentList(parser));
  if (parser.type === "{") children.push(parseInitializer(parser));
  return finish(parser, isArray ? "array_creation" : "object_creation", first, children);
}

function isArrayOfTuples(parser: Parser): boolean {
  const after = pastBrackets(parser, parser.at);
  const next = typeAt(parser, typeAt(parser, after) === "?" ? after + 1 : after);
  return next === "[" && skipType(parser, parser.at, "declaration") !== NONE;
}

function parseCreatedType(parser: Parser, into: Node[]): Node {
  const first = parser.at;
  let type = parseType(parser);
  if (parser.type !== "[") return type;
  into.push(finish(parser, "sizes", first, parseArguments(parser, [])));
  type = link(parser, "array_type", first, [type]);
  for (;;) {
    const rank = parser.type === "[" ? parser.at : parser.type === "?" ? parser.at + 1 : NONE;
    const end = typeAt(parser, rank) === "[" ? skipSuffix(parser, rank, "declaration") : NONE;
    if (end === NONE) return type;
    moveTo(parser, end);
    type = link(parser, "array_type", first, [type]);
  }
}

function parseMember(parser: Parser): Node {
  if (peek(parser, 1) !== "=") return parser.expression(parser);
  const first = parser.at;
  const { text } = parseIdentifier(parser);
  advance(parser);
  return finish(parser, "named_argument", first, [parser.expression(parser)], text);
}

export function parseInitializer(parser: Parser): Node {
  const first = parser.at;
  if (parser.type !== "{") fail(parser);
  enter(parser);
  return leave(parser, finish(parser, "initializer", first, parseList(parser, "}", parseInitializerItem, [])));
}

/** What may follow the `=` of a variable or of an initialiser's member. */
export function parseValue(parser: Parser): Node {
  return parser.type === "{" ? parseInitializer(parser) : parser.expression(parser);
}

function parseInitializerItem(parser: Parser): Node {
  const first = parser.at;
  let target: Node;
  if (parser.type === "identifier" && peek(parser, 1) === "=") target = parseIdentifier(parser);
  else if (parser.type === "[" && typeAt(parser, pastBrackets(parser, first)) === "=")
    target = finish(parser, "element_binding", first, parseArguments(parser, []));
  else return parseValue(parser);
  expect(parser, "=");
  return finish(parser, "assignment", first, [target, parseValue(parser)], "=");
}

export function parseCollection(parser: Parser): Node {
  const first = parser.at;
  return finish(parser, "collection", first, parseList(parser, "]", parseCollectionItem, []));
}

function parseCollectionItem(parser: Parser): Node {
  const first = parser.at;
  return accept(parser, "..")
    ? finish(parser, "spread", first, [parser.expression(parser)])
    : parser.expression(parser);
}

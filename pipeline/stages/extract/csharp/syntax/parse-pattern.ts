import type { Node } from "./node.ts";
import { parseDesignation } from "./parse-arguments.ts";
import { parseName, parseType } from "./parse-type.ts";
import {
  acceptWord,
  advance,
  as,
  enter,
  expect,
  finish,
  isQueryWord,
  isWord,
  leaf,
  leave,
  link,
  parseList,
  type Parser,
  pastBrackets,
  peek,
  startsExpression,
  textAt,
  typeAt,
} from "./parser.ts";
import { LOOSEST, SHIFT } from "./precedence.ts";
import { NONE, skipType } from "./skip-type.ts";
import { OPERAND_STARTS, wordsOf } from "./tokens.ts";

const COMPARISONS: ReadonlySet<string> = new Set(wordsOf("< <= > >="));
const ARITHMETIC: ReadonlySet<string> = new Set(wordsOf("+ - * / % <<"));

/** A constant takes the operators from `precedence` up: after `is`, `A | B` ends at the bar. */
export function parsePattern(parser: Parser, precedence: number = LOOSEST): Node {
  const first = parser.at;
  let left = parseConjunction(parser, precedence);
  while (acceptWord(parser, "or"))
    left = link(parser, "or_pattern", first, [left, parseConjunction(parser, precedence)]);
  return left;
}

function parseConjunction(parser: Parser, precedence: number): Node {
  const first = parser.at;
  let left = parseNegation(parser, precedence);
  while (acceptWord(parser, "and"))
    left = link(parser, "and_pattern", first, [left, parseNegation(parser, precedence)]);
  return left;
}

function parseNegation(parser: Parser, precedence: number): Node {
  const first = parser.at;
  enter(parser);
  if (!isWord(parser, "not") || !startsPattern(parser, first + 1))
    return leave(parser, parseSimple(parser, precedence));
  advance(parser);
  return leave(parser, finish(parser, "negated_pattern", first, [parseNegation(parser, precedence)]));
}

function startsPattern(parser: Parser, index: number): boolean {
  const type = typeAt(parser, index);
  return type === "{" || COMPARISONS.has(type) || startsExpression(parser, index);
}

function isDesignation(parser: Parser, index: number): boolean {
  if (typeAt(parser, index) !== "identifier" || isQueryWord(parser, index)) return false;
  const word = textAt(parser, index);
  return (word !== "and" && word !== "or" && word !== "when") || !startsPattern(parser, index + 1);
}

function parseSimple(parser: Parser, precedence: number): Node {
  const first = parser.at;
  if (COMPARISONS.has(parser.type)) {
    advance(parser);
    return finish(parser, "relational_pattern", first, [parser.binary(parser, SHIFT)]);
  }
  if (parser.type === "[") return designated(parser, "list_pattern", first, parseList(parser, "]", parseElement, []));
  if (parser.type === "{" || (parser.type === "(" && !isBracketedOperand(parser)))
    return parseRecursive(parser, first, []);
  if (isWord(parser, "_") && peek(parser, 1) !== ".") return leaf(parser, "discard");
  if (isWord(parser, "var") && peek(parser, 1) === "(")
    return finish(parser, "recursive_pattern", first, [
      as("type", parseType(parser)),
      as("name", parseDesignation(parser)),
    ]);

  const end = isWord(parser, "nameof") ? NONE : skipType(parser, first, "operand");
  if (end !== NONE) {
    const next = typeAt(parser, end);
    if (next === "(" || next === "{" || isDesignation(parser, end))
      return parseRecursive(parser, first, [as("type", parseType(parser, "operand"))]);
    // Only the binder can tell a type's name from a constant's.
    if (next !== "." && typeAt(parser, end - 1) !== "identifier")
      return finish(parser, "type_pattern", first, [parseType(parser, "operand")]);
  }
  return finish(parser, "constant_pattern", first, [parser.binary(parser, precedence)]);
}

/** `(int)Kind.A`, `(1 + 2) * 3` and the type `(int, int)[]`. */
function isBracketedOperand(parser: Parser): boolean {
  const after = pastBrackets(parser, parser.at);
  const next = typeAt(parser, after);
  if (ARITHMETIC.has(next) || next === "[") return true;
  if (!OPERAND_STARTS.has(next) || (next === "identifier" && !isDesignation(parser, after))) return false;
  return skipType(parser, parser.at + 1, "operand") === after - 1;
}

/** Any of a type, `positions`, `properties` and a name. */
function parseRecursive(parser: Parser, first: number, children: Node[]): Node {
  if (peek(parser, 0) === "(") {
    const positions = parseList(parser, ")", parseSubpattern, []);
    const only = children.length === 0 && positions.length === 1 ? positions[0] : undefined;
    if (only && only.type !== "subpattern" && parser.type !== "{" && !isDesignation(parser, parser.at)) return only;
    children.push(finish(parser, "positions", first, positions));
  }
  if (parser.type === "{")
    children.push(finish(parser, "properties", first, parseList(parser, "}", parseSubpattern, [])));
  return designated(parser, "recursive_pattern", first, children);
}

function designated(parser: Parser, type: string, first: number, children: Node[]): Node {
  if (isDesignation(parser, parser.at)) children.push(as("name", parseDesignation(parser)));
  return finish(parser, type, first, children);
}

/** A pattern, or a `subpattern` of a member's path and a pattern. */
function parseSubpattern(parser: Parser): Node {
  const first = parser.at;
  let end = first;
  while (typeAt(parser, end) === "identifier" && typeAt(parser, end + 1) === ".") end += 2;
  if (typeAt(parser, end) !== "identifier" || typeAt(parser, end + 1) !== ":") return parsePattern(parser);
  const path = parseName(parser);
  expect(parser, ":");
  return finish(parser, "subpattern", first, [path, parsePattern(parser)]);
}

function parseElement(parser: Parser): Node {
  if (parser.type !== "..") return parsePattern(parser);
  const first = parser.at;
  advance(parser);
  return finish(parser, "slice_pattern", first, startsPattern(parser, parser.at) ? [parsePattern(parser)] : []);
}

/** The pattern and the guard of a `case` or of an arm. */
export function parseCase(parser: Parser): Node {
  const first = parser.at;
  const children = [as("pattern", parsePattern(parser))];
  if (acceptWord(parser, "when")) children.push(as("when", parser.expression(parser)));
  return finish(parser, "case", first, children);
}

import { NO_NODES, type Node } from "./node.ts";
import { isDeconstruction, parseArgument, parseArguments, parseDeclarationExpression } from "./parse-arguments.ts";
import { parseCollection, parseCreation } from "./parse-creation.ts";
import { parseAnonymousMethod } from "./parse-lambda.ts";
import { isQuery, parseQuery } from "./parse-query.ts";
import { parseGenericName, parseType } from "./parse-type.ts";
import {
  accept,
  advance,
  expect,
  fail,
  finish,
  isAttached,
  isQueryWord,
  isWord,
  leaf,
  link,
  parseIdentifier,
  parseList,
  type Parser,
  pastBrackets,
  peek,
  textAt,
  typeAt,
} from "./parser.ts";
import { NONE, skipReference, skipToName, skipTypeArguments } from "./skip-type.ts";
import { LITERALS, wordsOf } from "./tokens.ts";

/** Before one of these, `a<b>` is a generic name and no pair of comparisons. */
const AFTER_TYPE_ARGUMENTS: ReadonlySet<string> = new Set(
  wordsOf("( ) ] } : ; , . ? ?? == != | ^ && || & [ < <= >= is as case_arrow hole_close hole_format end"),
);

/** An operand with its accesses and calls. Each holds what it applies to, and then a name or its arguments. */
export function parsePostfix(parser: Parser): Node {
  const first = parser.at;
  let node = parsePrimary(parser);
  for (;;) {
    switch (parser.type) {
      case ".":
      case "::":
      case "->":
        advance(parser);
        node = link(parser, "member_access", first, [node, parseSimpleName(parser)]);
        break;
      case "(":
        node = link(parser, "invocation", first, parseArguments(parser, [node]));
        break;
      case "[":
        node = link(parser, "element_access", first, parseArguments(parser, [node]));
        break;
      case "?":
        if (peek(parser, 1) !== "." && !isConditionalIndex(parser)) return node;
        advance(parser);
        if (accept(parser, ".")) node = link(parser, "conditional_access", first, [node, parseSimpleName(parser)]);
        break;
      case "!":
        advance(parser);
        break;
      case "++":
      case "--":
        node = link(parser, "unary", first, [node], leaf(parser, "operator").text);
        break;
      default:
        return node;
    }
  }
}

/** `a?[0]`, as against `a ? [0] : b`. */
function isConditionalIndex(parser: Parser): boolean {
  if (peek(parser, 1) !== "[") return false;
  if (typeAt(parser, pastBrackets(parser, parser.at + 1)) !== ":") return true;
  return parser.conditionals > 0 && isAttached(parser, parser.at + 1);
}

function parseSimpleName(parser: Parser): Node {
  const end = peek(parser, 1) === "<" ? skipTypeArguments(parser, parser.at + 1) : NONE;
  const isGeneric = end !== NONE && (AFTER_TYPE_ARGUMENTS.has(typeAt(parser, end)) || isQueryWord(parser, end));
  return isGeneric ? parseGenericName(parser) : parseIdentifier(parser);
}

function parsePrimary(parser: Parser): Node {
  const { type, at: first } = parser;
  switch (type) {
    case "identifier":
      if (isQuery(parser)) return parseQuery(parser);
      if (isDeconstruction(parser)) return parseDeclarationExpression(parser);
      if (isWord(parser, "async") && (peek(parser, 1) === "delegate" || peek(parser, 1) === "static"))
        return parseAnonymousMethod(parser);
      return parseSimpleName(parser);
    case "new":
    case "stackalloc":
      return parseCreation(parser);
    case "(":
      return parseParenthesized(parser);
    case "[":
      return parseCollection(parser);
    case "this":
    case "base":
      return leaf(parser, type);
    case "predefined_type":
      return peek(parser, 1) === "." || peek(parser, 1) === ")" ? leaf(parser, type) : fail(parser);
    case "string_prefix":
      return parseInterpolation(parser);
    case "typeof":
    case "sizeof":
    case "default":
      advance(parser);
      if (type === "default" && parser.type !== "(") return finish(parser, type, first, NO_NODES);
      return finish(parser, type, first, [parseEnclosed(parser, parseType)]);
    case "checked":
    case "unchecked":
      advance(parser);
      return parseEnclosed(parser, parser.expression);
    case "delegate":
    case "static":
      return parseAnonymousMethod(parser);
    default:
      return LITERALS.has(type) ? leaf(parser, type) : fail(parser);
  }
}

export function parseEnclosed(parser: Parser, parse: (parser: Parser) => Node): Node {
  expect(parser, "(");
  const node = parse(parser);
  expect(parser, ")");
  return node;
}

function parseParenthesized(parser: Parser): Node {
  const first = parser.at;
  if (peek(parser, 1) === ")") fail(parser);
  const items = parseList(parser, ")", isAssigned(parser) ? parseTarget : parseArgument, []);
  return (items.length === 1 ? items[0] : undefined) ?? finish(parser, "tuple", first, items);
}

/** Whether the tuple that starts here may be deconstructed into, on its own or as part of another. */
function isAssigned(parser: Parser): boolean {
  const next = typeAt(parser, pastBrackets(parser, parser.at));
  const previous = typeAt(parser, parser.at - 1);
  return next === "=" || next === "in" || ((next === "," || next === ")") && (previous === "(" || previous === ","));
}

function parseTarget(parser: Parser): Node {
  const name = isWord(parser, "await") ? NONE : skipToName(parser, skipReference(parser, parser.at), "declaration");
  const next = name === NONE || typeAt(parser, name - 1) === "*" ? "" : typeAt(parser, name + 1);
  return next === "," || next === ")" ? parseDeclarationExpression(parser) : parseArgument(parser);
}

/** Its text is its opening, and its children are `string_text` and the expressions of its holes. */
function parseInterpolation(parser: Parser): Node {
  const first = parser.at;
  const parts: Node[] = [];
  advance(parser);
  advance(parser);
  while (!accept(parser, "string_close")) {
    if (parser.type === "string_text") {
      parts.push(leaf(parser, "string_text"));
      continue;
    }
    expect(parser, "hole_open");
    parts.push(parser.expression(parser));
    if (accept(parser, ",")) parser.expression(parser);
    accept(parser, "hole_format");
    expect(parser, "hole_close");
  }
  return finish(parser, "interpolation", first, parts, textAt(parser, first) + textAt(parser, first + 1));
}

import type { Node } from "./node.ts";
import { parseInitializer } from "./parse-creation.ts";
import { isLambda, parseLambda } from "./parse-lambda.ts";
import { parseCase, parsePattern } from "./parse-pattern.ts";
import { parseEnclosed, parsePostfix } from "./parse-primary.ts";
import { parseType } from "./parse-type.ts";
import {
  advance,
  enter,
  expect,
  fail,
  finish,
  isQueryWord,
  leave,
  link,
  moveTo,
  parseList,
  type Parser,
  pastBrackets,
  startsExpression,
  textAt,
  typeAt,
} from "./parser.ts";
import { ASSIGNMENTS, LOOSEST, operatorAt, PRECEDENCE, SHIFT, tokensIn } from "./precedence.ts";
import { skipType } from "./skip-type.ts";
import { OPERAND_STARTS, PREFIX_OPERATORS } from "./tokens.ts";

export function parseExpression(parser: Parser): Node {
  enter(parser);
  if (isLambda(parser)) return leave(parser, parseLambda(parser));
  const first = parser.at;
  const left = parseBinary(parser, LOOSEST);
  if (parser.type === "?") return leave(parser, parseConditional(parser, first, left));
  const operator = operatorAt(parser);
  if (!ASSIGNMENTS.has(operator)) return leave(parser, left);
  moveTo(parser, parser.at + tokensIn(operator));
  return leave(parser, finish(parser, "assignment", first, [left, parseExpression(parser)], operator));
}

function parseConditional(parser: Parser, first: number, test: Node): Node {
  // So that counting branches need not parse again.
  parser.types[parser.at] = "conditional";
  advance(parser);
  parser.conditionals++;
  const whenTrue = parseExpression(parser);
  parser.conditionals--;
  expect(parser, ":");
  return finish(parser, "if", first, [test, whenTrue, parseExpression(parser)]);
}

/** Takes the operators that bind at least as tightly as `lowest`. */
export function parseBinary(parser: Parser, lowest: number): Node {
  const first = parser.at;
  let left = parseUnary(parser);
  for (;;) {
    const operator = operatorAt(parser);
    const precedence = PRECEDENCE.get(operator) ?? 0;
    if (precedence < lowest) return left;
    moveTo(parser, parser.at + tokensIn(operator));
    enter(parser);
    left = leave(parser, parseRight(parser, first, left, operator, precedence));
  }
}

function parseRight(parser: Parser, first: number, left: Node, operator: string, precedence: number): Node {
  switch (operator) {
    case "is":
      return link(parser, "is", first, [left, parsePattern(parser, SHIFT)]);
    case "as":
      return link(parser, "cast", first, [parseType(parser, "operand"), left]);
    case "with":
      return link(parser, "with", first, [left, parseInitializer(parser)]);
    case "switch":
      if (parser.type !== "{" || !parser.partners[parser.at]) fail(parser);
      return link(parser, "switch_expression", first, parseList(parser, "}", parseArm, [left]));
    case "..":
      return link(parser, "range", first, startsExpression(parser, parser.at) ? [left, parseUnary(parser)] : [left]);
    default: {
      const right = parseBinary(parser, operator === "??" ? precedence : precedence + 1);
      return link(parser, "binary", first, [left, right], operator);
    }
  }
}

/** A `case` and a value. */
function parseArm(parser: Parser): Node {
  const first = parser.at;
  // With a type of its own, the arrow cannot make a lambda of the guard's last name.
  let arrow = first;
  for (let type = parser.type; type !== "=>"; type = typeAt(parser, arrow)) {
    if (type === "}" || type === ";" || type === "end") fail(parser);
    arrow = (parser.partners[arrow] || arrow) + 1;
  }
  parser.types[arrow] = "case_arrow";
  const label = parseCase(parser);
  expect(parser, "case_arrow");
  return finish(parser, "arm", first, [label, parseExpression(parser)]);
}

function parseUnary(parser: Parser): Node {
  const { type, at: first } = parser;
  if (type === "identifier" ? !isAwait(parser) : !isPrefix(parser)) return parsePostfix(parser);
  enter(parser);
  if (type === "(")
    return leave(parser, finish(parser, "cast", first, [parseEnclosed(parser, parseType), parseUnary(parser)]));
  advance(parser);
  switch (type) {
    case "identifier":
      return leave(parser, finish(parser, "await", first, [parseUnary(parser)]));
    case "ref":
      return leave(parser, parseUnary(parser));
    case "throw":
      return leave(parser, finish(parser, "throw", first, [parseBinary(parser, LOOSEST)]));
    case "..":
      return leave(
        parser,
        finish(parser, "range", first, startsExpression(parser, parser.at) ? [parseUnary(parser)] : []),
      );
    default:
      return leave(parser, finish(parser, "unary", first, [parseUnary(parser)], type));
  }
}

function isPrefix(parser: Parser): boolean {
  const { type } = parser;
  if (type === "(") return isCast(parser);
  return PREFIX_OPERATORS.has(type) || type === "ref" || type === "throw" || type === "..";
}

export function isAwait(parser: Parser): boolean {
  return textAt(parser, parser.at) === "await" && OPERAND_STARTS.has(typeAt(parser, parser.at + 1));
}

/** `(a) - b` and `(a)[0]` are no casts, but `(int) - b` is one: `int` can only be a type. */
function isCast(parser: Parser): boolean {
  const after = pastBrackets(parser, parser.at);
  if (!startsExpression(parser, after) || skipType(parser, parser.at + 1, "declaration") !== after - 1) return false;
  const [last, next] = [typeAt(parser, after - 2), typeAt(parser, after)];
  if (next === "!") return startsExpression(parser, after + 1) && typeAt(parser, after + 1) !== "[";
  if (last !== "identifier" && last !== ")") return true;
  if (next === "[") return typeAt(parser, after + 1) === "]";
  if (next === "++" || next === "--") return typeAt(parser, after + 1) === "identifier";
  return next === "identifier" ? !continuesOperand(parser, after) : OPERAND_STARTS.has(next);
}

/** A contextual keyword that follows an operand. */
function continuesOperand(parser: Parser, index: number): boolean {
  const word = textAt(parser, index);
  if (word === "with") return typeAt(parser, index + 1) === "{";
  if (word === "and" || word === "or" || word === "when") return OPERAND_STARTS.has(typeAt(parser, index + 1));
  return isQueryWord(parser, index);
}

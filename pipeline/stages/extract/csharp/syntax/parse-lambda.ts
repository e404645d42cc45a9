import type { Node } from "./node.ts";
import { parseAttributes } from "./parse-arguments.ts";
import { parseParameters } from "./parse-signature.ts";
import { parseDeclaredType } from "./parse-type.ts";
import {
  as,
  expect,
  finish,
  isAttached,
  leaf,
  parseIdentifier,
  type Parser,
  pastBrackets,
  peek,
  textAt,
  typeAt,
} from "./parser.ts";
import { NONE, skipReference, skipType } from "./skip-type.ts";

function isLambdaModifier(parser: Parser, index: number): boolean {
  return (
    typeAt(parser, index) === "static" || (textAt(parser, index) === "async" && typeAt(parser, index + 1) !== "=>")
  );
}

function isParameterList(parser: Parser, index: number): boolean {
  return typeAt(parser, index) === "(" && typeAt(parser, pastBrackets(parser, index)) === "=>";
}

export function isLambda(parser: Parser): boolean {
  let at = parser.at;
  while (typeAt(parser, at) === "[") at = pastBrackets(parser, at);
  while (isLambdaModifier(parser, at)) at++;
  if (typeAt(parser, at) === "identifier" && typeAt(parser, at + 1) === "=>") return true;
  if (isParameterList(parser, at)) return true;
  const end = skipType(parser, skipReference(parser, at), "declaration");
  if (end === NONE || !isParameterList(parser, end)) return false;
  // `a ? () => b : c` declares no nullable result.
  return typeAt(parser, end - 1) !== "?" || isAttached(parser, end - 1);
}

export function parseLambda(parser: Parser): Node {
  const first = parser.at;
  const children = parseLambdaModifiers(parser, parseAttributes(parser, []));
  if (peek(parser, 1) === "=>") {
    const { at } = parser;
    const parameter = finish(parser, "parameter", at, [as("name", parseIdentifier(parser))]);
    children.push(as("parameters", finish(parser, "parameter_list", at, [parameter])));
  } else {
    if (!isParameterList(parser, parser.at)) children.push(as("type", parseDeclaredType(parser)));
    children.push(as("parameters", parseParameters(parser)));
  }
  expect(parser, "=>");
  children.push(as("body", parser.type === "{" ? parser.block(parser) : parser.expression(parser)));
  return finish(parser, "function", first, children);
}

function parseLambdaModifiers(parser: Parser, into: Node[]): Node[] {
  while (isLambdaModifier(parser, parser.at)) into.push(leaf(parser, "modifier"));
  return into;
}

export function parseAnonymousMethod(parser: Parser): Node {
  const first = parser.at;
  const children = parseLambdaModifiers(parser, []);
  expect(parser, "delegate");
  if (parser.type === "(") children.push(as("parameters", parseParameters(parser)));
  children.push(as("body", parser.block(parser)));
  return finish(parser, "function", first, children);
}

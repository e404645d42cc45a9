import type { Node } from "./node.ts";
import { parseArgumentList, parseAttributes } from "./parse-arguments.ts";
import { parseValue } from "./parse-creation.ts";
import { parseDeclarators } from "./parse-local.ts";
import { isModifier, parseBody, parseFunctionRest, parseModifiers, parseParameters } from "./parse-signature.ts";
import { parseDeclaredType, parseType, parseTypeName } from "./parse-type.ts";
import {
  accept,
  advance,
  as,
  expect,
  expectSemicolon,
  fail,
  finish,
  leaf,
  link,
  parseIdentifier,
  type Parser,
  pastBrackets,
  peek,
  report,
  textAt,
  typeAt,
} from "./parser.ts";
import { parseOrSkip } from "./recover.ts";
import { NONE, skipTypeArguments } from "./skip-type.ts";
import { VISIBILITIES } from "./tokens.ts";

const ACCESSORS = ["get", "set", "init", "add", "remove"];

/** What follows the attributes and modifiers of a member that is no type. One without a name has its own as text. */
export function parseMember(parser: Parser, first: number, children: Node[]): Node {
  if (parser.type === "identifier" && peek(parser, 1) === "(") return parseConstructor(parser, first, children);
  if (parser.type === "implicit" || parser.type === "explicit") return parseConversion(parser, first, children);
  if (accept(parser, "~")) {
    const name = as("name", parseIdentifier(parser));
    children.push(name);
    return finish(parser, "method", first, parseFunctionRest(parser, children), `~${name.text}`);
  }
  const isEvent = accept(parser, "event");
  children.push(as("type", parseDeclaredType(parser)));
  parseInterface(parser, children);
  if (parser.type === "operator") return parseOperator(parser, first, children);
  if (accept(parser, "this")) {
    children.push(as("parameters", parseParameters(parser, "[")));
    return finish(parser, "property", first, parsePropertyRest(parser, children), "this[]");
  }
  const next = peek(parser, 1);
  if (next !== "(" && next !== "<" && next !== "{" && next !== "=>") {
    parseDeclarators(parser, children);
    expectSemicolon(parser);
    return finish(parser, isEvent ? "events" : "fields", first, children);
  }
  children.push(as("name", parseIdentifier(parser)));
  if (next === "(" || next === "<") return finish(parser, "method", first, parseFunctionRest(parser, children));
  return finish(parser, isEvent ? "event" : "property", first, parsePropertyRest(parser, children));
}

/** The `IList<T>.` of an explicit implementation. */
function parseInterface(parser: Parser, into: Node[]): void {
  const first = parser.at;
  let name: Node | undefined;
  while (parser.type === "identifier") {
    const end = peek(parser, 1) === "<" ? skipTypeArguments(parser, parser.at + 1) : parser.at + 1;
    if (end === NONE || (typeAt(parser, end) !== "." && typeAt(parser, end) !== "::")) break;
    const part = parseTypeName(parser);
    name = name ? link(parser, "qualified_name", first, [name, part]) : part;
    advance(parser);
  }
  if (name) into.push(as("interface", name));
}

function parseConstructor(parser: Parser, first: number, children: Node[]): Node {
  children.push(as("name", parseIdentifier(parser)), as("parameters", parseParameters(parser)));
  const colon = parser.at;
  if (accept(parser, ":")) {
    const on = parser.type;
    if (!accept(parser, "this")) expect(parser, "base");
    children.push(finish(parser, "chain", colon, parseArgumentList(parser).children, on));
  }
  parseBody(parser, children);
  return finish(parser, "constructor", first, children);
}

function parseOperator(parser: Parser, first: number, children: Node[]): Node {
  advance(parser);
  let name = accept(parser, "checked") ? "operator checked " : "operator ";
  do name += leaf(parser, "operator").text;
  while (parser.type === ">" || parser.type === ">=");
  return finish(parser, "method", first, parseFunctionRest(parser, children), name);
}

function parseConversion(parser: Parser, first: number, children: Node[]): Node {
  const kind = leaf(parser, "keyword").text;
  parseInterface(parser, children);
  expect(parser, "operator");
  accept(parser, "checked");
  const start = parser.at;
  children.push(as("type", parseType(parser)));
  const name = `${kind} operator ${parser.texts.slice(start, parser.at).join("")}`;
  return finish(parser, "method", first, parseFunctionRest(parser, children), name);
}

function parsePropertyRest(parser: Parser, into: Node[]): Node[] {
  if (!accept(parser, "{")) {
    parseBody(parser, into);
    return into;
  }
  while (parser.type !== "}" && parser.type !== "end" && !isNextMember(parser))
    parseOrSkip(parser, parseAccessor, into, false);
  if (!accept(parser, "}")) report(parser, parser.at - 1);
  else if (accept(parser, "=")) {
    into.push(as("value", parseValue(parser)));
    expectSemicolon(parser);
  }
  return into;
}

/** A visibility that no accessor follows: the brace before it is missing. */
function isNextMember(parser: Parser): boolean {
  let at = parser.at;
  while (typeAt(parser, at) === "[") at = pastBrackets(parser, at);
  if (!VISIBILITIES.has(typeAt(parser, at))) return false;
  while (isModifier(parser, at)) at++;
  return !ACCESSORS.includes(textAt(parser, at));
}

function parseAccessor(parser: Parser): Node {
  const first = parser.at;
  parseModifiers(parser, parseAttributes(parser, []));
  const keyword = textAt(parser, parser.at);
  if (!ACCESSORS.includes(keyword)) fail(parser);
  advance(parser);
  const children: Node[] = [];
  parseBody(parser, children);
  return finish(parser, "accessor", first, children, keyword);
}

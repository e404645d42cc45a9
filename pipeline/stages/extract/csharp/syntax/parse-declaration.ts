import { NO_NODES, type Node } from "./node.ts";
import { parseArgumentList, parseAttributes } from "./parse-arguments.ts";
import { parseMember } from "./parse-member.ts";
import { parseEnclosed } from "./parse-primary.ts";
import {
  isModifier,
  parseConstraints,
  parseFunctionRest,
  parseModifiers,
  parseParameter,
  parseParameters,
  parseTypeParameters,
} from "./parse-signature.ts";
import { parseDeclaredType, parseType } from "./parse-type.ts";
import {
  ABANDONED,
  accept,
  acceptWord,
  advance,
  as,
  enter,
  expect,
  fail,
  finish,
  isWord,
  leave,
  parseIdentifier,
  type Parser,
  pastBrackets,
  peek,
  report,
  textAt,
  typeAt,
} from "./parser.ts";
import { parseOrSkip, skipStrayBrace } from "./recover.ts";
import { VISIBILITIES } from "./tokens.ts";

/** Whether a type is declared here, after any attributes and modifiers. */
export function isTypeDeclaration(parser: Parser): boolean {
  let at = parser.at;
  while (typeAt(parser, at) === "[") at = pastBrackets(parser, at);
  while (isModifier(parser, at)) at++;
  return isTypeKeyword(parser, at);
}

function isTypeKeyword(parser: Parser, index: number): boolean {
  const [type, next] = [typeAt(parser, index), typeAt(parser, index + 1)];
  if (type === "identifier")
    return textAt(parser, index) === "record" && (next === "identifier" || next === "class" || next === "struct");
  if (type === "delegate") return next !== "*" && next !== "{";
  return type === "class" || type === "struct" || type === "interface" || type === "enum";
}

/** A type or a member of one. */
export function parseDeclaration(parser: Parser): Node {
  const first = parser.at;
  if (accept(parser, ";")) return finish(parser, "empty", first, NO_NODES);
  enter(parser);
  const children = parseModifiers(parser, parseAttributes(parser, []));
  if (isTypeKeyword(parser, parser.at)) return leave(parser, parseTypeDeclaration(parser, first, children));
  const isExtension = isWord(parser, "extension") && (peek(parser, 1) === "(" || peek(parser, 1) === "<");
  return leave(parser, (isExtension ? parseExtension : parseMember)(parser, first, children));
}

/** A `type` or a `record`, with its kind as text. */
function parseTypeDeclaration(parser: Parser, first: number, children: Node[]): Node {
  const isRecord = acceptWord(parser, "record");
  const kind = parser.type === "identifier" ? "class" : parser.type;
  if (parser.type !== "identifier") advance(parser);
  if (kind === "delegate") children.push(as("type", parseDeclaredType(parser)));
  children.push(as("name", parseIdentifier(parser)));
  if (kind === "delegate") return finish(parser, "type", first, parseFunctionRest(parser, children), kind);
  parseHeader(parser, children);
  if (parser.type === "{" || lacksOpeningBrace(parser)) {
    children.push(as("body", parseMembers(parser, first, kind === "enum" ? parseEnumMember : parseDeclaration)));
    accept(parser, ";");
  } else expect(parser, ";");
  return finish(parser, isRecord ? "record" : "type", first, children, kind);
}

function lacksOpeningBrace(parser: Parser): boolean {
  return parser.strayBraces > 0 && VISIBILITIES.has(parser.type);
}

/** A fault between a type's name and its body does not cost its members. */
function parseHeader(parser: Parser, into: Node[]): void {
  const { depth } = parser;
  try {
    parseTypeParameters(parser, into);
    if (parser.type === "(") into.push(parseParameters(parser));
    if (accept(parser, ":")) {
      do {
        const first = parser.at;
        into.push(finish(parser, "base_type", first, [parseType(parser)]));
        if (parser.type === "(") into.push(parseArgumentList(parser));
      } while (accept(parser, ","));
    }
    parseConstraints(parser, into);
    if (parser.type !== "{" && parser.type !== ";") fail(parser);
  } catch (error) {
    if (error !== ABANDONED) throw error;
    parser.depth = depth;
    while (!["{", "}", ";", "end"].includes(parser.type) && !lacksOpeningBrace(parser)) advance(parser);
  }
}

/** The braces of a namespace or a type, whose first token is at `owner`. */
export function parseMembers(parser: Parser, owner: number, parse: (parser: Parser) => Node): Node {
  const first = parser.at;
  const members: Node[] = [];
  if (!accept(parser, "{")) parser.strayBraces--;
  while (parser.type !== "end") {
    if (parser.type !== "}") parseOrSkip(parser, parse, members, false);
    else if (!skipStrayBrace(parser, owner)) break;
  }
  if (!accept(parser, "}")) report(parser, parser.at);
  return finish(parser, "members", first, members);
}

function parseEnumMember(parser: Parser): Node {
  const first = parser.at;
  const children = parseAttributes(parser, []);
  children.push(as("name", parseIdentifier(parser)));
  if (accept(parser, "=")) children.push(as("value", parser.expression(parser)));
  const member = finish(parser, "enum_member", first, children);
  if (!accept(parser, ",") && parser.type !== "}") report(parser, parser.at - 1);
  return member;
}

function parseExtension(parser: Parser, first: number, children: Node[]): Node {
  advance(parser);
  parseTypeParameters(parser, children);
  children.push(parseEnclosed(parser, () => parseParameter(parser, true)));
  parseConstraints(parser, children);
  if (parser.type !== "{") fail(parser);
  children.push(as("body", parseMembers(parser, first, parseDeclaration)));
  return finish(parser, "extension", first, children);
}

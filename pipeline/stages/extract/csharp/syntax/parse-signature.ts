// What methods, local functions, lambdas and types have in common. Each adds to the children of its declaration.
import { NO_NODES, type Node } from "./node.ts";
import { parseAttributes } from "./parse-arguments.ts";
import { parseDeclaredType, parseType } from "./parse-type.ts";
import {
  accept,
  acceptWord,
  advance,
  as,
  expect,
  expectSemicolon,
  fail,
  finish,
  isWord,
  leaf,
  moveTo,
  parseIdentifier,
  parseList,
  type Parser,
  peek,
  textAt,
} from "./parser.ts";
import { NONE, skipToName } from "./skip-type.ts";
import { wordsOf } from "./tokens.ts";

const MODIFIERS: ReadonlySet<string> = new Set(
  wordsOf(`public private protected internal static abstract sealed virtual override readonly const extern volatile
    unsafe fixed new`),
);
const CONTEXTUAL_MODIFIERS: ReadonlySet<string> = new Set(wordsOf("async partial required file"));
const DECLARATION_KEYWORDS: ReadonlySet<string> = new Set(wordsOf("class struct interface enum delegate event ref"));
const PARAMETER_MODIFIERS: ReadonlySet<string> = new Set(wordsOf("this params ref out in readonly"));

export function isModifier(parser: Parser, index: number): boolean {
  const type = parser.types[index] ?? "";
  if (type === "ref") return ["struct", "partial"].includes(textAt(parser, index + 1));
  if (type !== "identifier") return MODIFIERS.has(type);
  if (!CONTEXTUAL_MODIFIERS.has(textAt(parser, index))) return false;
  const next = parser.types[index + 1] ?? "";
  if (MODIFIERS.has(next) || DECLARATION_KEYWORDS.has(next) || next === "predefined_type") return true;
  const isConstructor = textAt(parser, index) === "partial" && parser.types[index + 2] === "(";
  return isConstructor || skipToName(parser, index + 1, "declaration") !== NONE;
}

export function parseModifiers(parser: Parser, into: Node[]): Node[] {
  while (isModifier(parser, parser.at)) into.push(leaf(parser, "modifier"));
  return into;
}

export function parseParameters(parser: Parser, opener: "(" | "[" = "("): Node {
  const first = parser.at;
  if (parser.type !== opener) fail(parser);
  return finish(parser, "parameter_list", first, parseList(parser, opener === "(" ? ")" : "]", parseParameter, []));
}

/** A lambda's may have no type, and the receiver of an `extension` block no name. */
export function parseParameter(parser: Parser, isReceiver = false): Node {
  const first = parser.at;
  const children = parseAttributes(parser, []);
  while (PARAMETER_MODIFIERS.has(parser.type) || isScoped(parser)) children.push(leaf(parser, "modifier"));
  const next = peek(parser, 1);
  const isBare = !isReceiver && parser.type === "identifier" && (next === "," || next === ")");
  if (!isBare) children.push(as("type", parseDeclaredType(parser)));
  if (!isReceiver || parser.type !== ")") children.push(as("name", parseIdentifier(parser)));
  if (accept(parser, "=")) children.push(as("value", parser.expression(parser)));
  return finish(parser, "parameter", first, children);
}

function isScoped(parser: Parser): boolean {
  return isWord(parser, "scoped") && PARAMETER_MODIFIERS.has(peek(parser, 1));
}

export function parseTypeParameters(parser: Parser, into: Node[]): void {
  if (parser.type === "<") parseList(parser, ">", parseTypeParameter, into);
}

function parseTypeParameter(parser: Parser): Node {
  const first = parser.at;
  parseAttributes(parser, []);
  if (parser.type === "in" || parser.type === "out") advance(parser);
  return finish(parser, "type_parameter", first, NO_NODES, parseIdentifier(parser).text);
}

/** Adds `constraints` for each `where`, named after the parameter and holding the types among them. */
export function parseConstraints(parser: Parser, into: Node[]): void {
  for (let first = parser.at; acceptWord(parser, "where"); first = parser.at) {
    const { text } = parseIdentifier(parser);
    const types: Node[] = [];
    expect(parser, ":");
    do {
      if (accept(parser, "new")) {
        expect(parser, "(");
        expect(parser, ")");
      } else if (["class", "struct", "default", "notnull", "unmanaged"].includes(textAt(parser, parser.at))) {
        advance(parser);
        accept(parser, "?");
      } else if (isWord(parser, "allows") && peek(parser, 1) === "ref") moveTo(parser, parser.at + 3);
      else types.push(parseType(parser));
    } while (accept(parser, ","));
    into.push(finish(parser, "constraints", first, types, text));
  }
}

/** A block, an expression after `=>`, or nothing. */
export function parseBody(parser: Parser, into: Node[]): void {
  if (parser.type === "{") return void into.push(as("body", parser.block(parser)));
  if (accept(parser, "=>")) into.push(as("body", parser.expression(parser)));
  expectSemicolon(parser);
}

/** All that follows the name of a method, a local function or a delegate. */
export function parseFunctionRest(parser: Parser, into: Node[]): Node[] {
  parseTypeParameters(parser, into);
  into.push(as("parameters", parseParameters(parser)));
  parseConstraints(parser, into);
  parseBody(parser, into);
  return into;
}

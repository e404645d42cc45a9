import { NO_NODES, type Node } from "./node.ts";
import {
  accept,
  advance,
  enter,
  expect,
  fail,
  finish,
  leaf,
  leave,
  link,
  moveTo,
  parseIdentifier,
  parseList,
  type Parser,
  peek,
} from "./parser.ts";
import { NONE, skipReference, skipSuffix, skipType, skipTypeArguments, type TypeContext } from "./skip-type.ts";

const SUFFIXES: Readonly<Record<string, string>> = { "?": "nullable_type", "*": "pointer_type", "[": "array_type" };

export function parseType(parser: Parser, context: TypeContext = "declaration"): Node {
  enter(parser);
  const first = parser.at;
  let type = parseElementType(parser);
  for (let end = skipSuffix(parser, parser.at, context); end !== NONE; end = skipSuffix(parser, end, context)) {
    const kind = SUFFIXES[parser.type] ?? "";
    moveTo(parser, end);
    type = link(parser, kind, first, [type]);
  }
  return leave(parser, type);
}

/** The type of a variable or a result, which may be a reference. */
export function parseDeclaredType(parser: Parser): Node {
  moveTo(parser, skipReference(parser, parser.at));
  return parseType(parser);
}

function parseElementType(parser: Parser): Node {
  const first = parser.at;
  switch (parser.type) {
    case "predefined_type":
      return leaf(parser, "predefined_type");
    case "(":
      return finish(parser, "tuple_type", first, parseList(parser, ")", parseTupleElement, []));
    case "delegate": {
      const end = skipType(parser, first, "operand");
      if (end === NONE) fail(parser);
      moveTo(parser, end);
      return finish(parser, "function_pointer_type", first, NO_NODES);
    }
    default:
      return parseName(parser);
  }
}

function parseTupleElement(parser: Parser): Node {
  const first = parser.at;
  const type = parseType(parser);
  return finish(
    parser,
    "tuple_element",
    first,
    [type],
    parser.type === "identifier" ? parseIdentifier(parser).text : "",
  );
}

/** A `qualified_name` holds its qualifier and its last name. */
export function parseName(parser: Parser): Node {
  const first = parser.at;
  let name = parseTypeName(parser);
  while ((parser.type === "." || parser.type === "::") && peek(parser, 1) === "identifier") {
    advance(parser);
    name = link(parser, "qualified_name", first, [name, parseTypeName(parser)]);
  }
  return name;
}

export function parseTypeName(parser: Parser): Node {
  const isGeneric = peek(parser, 1) === "<" && skipTypeArguments(parser, parser.at + 1) !== NONE;
  return isGeneric ? parseGenericName(parser) : parseIdentifier(parser);
}

/** Its children are its type arguments. */
export function parseGenericName(parser: Parser): Node {
  const first = parser.at;
  const { text } = parseIdentifier(parser);
  const types: Node[] = [];
  advance(parser);
  do {
    const isOpen = parser.type === "," || parser.type === ">";
    types.push(isOpen ? finish(parser, "omitted_type", parser.at, NO_NODES) : parseType(parser));
  } while (accept(parser, ","));
  expect(parser, ">");
  return finish(parser, "generic_name", first, types, text);
}

import type { Node } from "./node.ts";
import { parseArguments, parseAttributes } from "./parse-arguments.ts";
import { parseValue } from "./parse-creation.ts";
import { isAwait } from "./parse-expression.ts";
import { parseFunctionRest, parseModifiers } from "./parse-signature.ts";
import { parseDeclaredType } from "./parse-type.ts";
import { accept, as, expectSemicolon, finish, parseIdentifier, type Parser, peek, typeAt } from "./parser.ts";
import { NONE, skipReference, skipToName } from "./skip-type.ts";

/** The index of the name, where a type and a name start here. */
export function declaredName(parser: Parser): number {
  return isAwait(parser) ? NONE : skipToName(parser, skipReference(parser, parser.at), "declaration");
}

/** Variables or a local function. */
export function parseLocal(parser: Parser): Node {
  const first = parser.at;
  const children = parseModifiers(parser, parseAttributes(parser, []));
  children.push(as("type", parseDeclaredType(parser)));
  if (peek(parser, 1) === "(" || peek(parser, 1) === "<") {
    children.push(as("name", parseIdentifier(parser)));
    return finish(parser, "function", first, parseFunctionRest(parser, children));
  }
  parseDeclarators(parser, children);
  expectSemicolon(parser);
  return finish(parser, "variables", first, children);
}

/** In the parentheses of `for`, `using` and `fixed`, where `a ? b : c` may stand too. */
export function parseVariablesOrExpression(parser: Parser): Node {
  const first = parser.at;
  const name = declaredName(parser);
  if (name === NONE || !["=", ",", ";"].includes(typeAt(parser, name + 1))) return parser.expression(parser);
  return finish(parser, "variables", first, parseDeclarators(parser, [as("type", parseDeclaredType(parser))]));
}

/** Adds a `declarator`, of a name and perhaps a value, for each variable. */
export function parseDeclarators(parser: Parser, into: Node[]): Node[] {
  do {
    const first = parser.at;
    const children = [parseIdentifier(parser)];
    // The size of a fixed buffer.
    if (parser.type === "[") parseArguments(parser, []);
    if (accept(parser, "=")) children.push(parseValue(parser));
    into.push(finish(parser, "declarator", first, children));
  } while (accept(parser, ","));
  return into;
}

import type { Node } from "./node.ts";
import { ABANDONED, advance, type Parser, peek, report, startOf, typeAt } from "./parser.ts";
import { VISIBILITIES } from "./tokens.ts";

/** Adds one statement or member. Where it does not parse, moves to where the next one is likely to start. */
export function parseOrSkip(parser: Parser, parse: (parser: Parser) => Node, into: Node[], isStatement: boolean): void {
  const { at: first, depth, queries, conditionals } = parser;
  try {
    into.push(parse(parser));
  } catch (error) {
    if (error !== ABANDONED) throw error;
    Object.assign(parser, { depth, queries, conditionals });
    skipRest(parser, first, isStatement && parser.problems.at(-1)?.isTooDeep === false);
    if (parser.at === first) advance(parser);
  }
}

function skipRest(parser: Parser, first: number, entersBlocks: boolean): void {
  let open = 0;
  for (let at = first; at < parser.at; at++) open += braceAt(parser, at);
  for (; parser.type !== "end"; advance(parser)) {
    const { type, at } = parser;
    if (type === "}" && open <= 0) return;
    // No statement holds a visibility, however many braces are open.
    if (at > first && VISIBILITIES.has(type) && (open <= 0 || entersBlocks)) return;
    // The block after a broken condition can still be read.
    if (entersBlocks && open <= 0 && type === "{" && at > first && typeAt(parser, at - 1) === ")") return;
    open += braceAt(parser, at);
    if (open <= 0 && isLast(type, peek(parser, 1))) return advance(parser);
  }
}

function isLast(type: string, next: string): boolean {
  if (type === "}") return ![")", "]", ",", ";", ".", "=", "else", "catch", "finally"].includes(next);
  return type === "unclosed" || (type === ";" && next !== "else");
}

function braceAt(parser: Parser, index: number): number {
  const type = typeAt(parser, index);
  return type === "{" ? 1 : type === "}" ? -1 : 0;
}

/** Where a file has a `}` too many, drops one on a line that is indented further than what it would close. */
export function skipStrayBrace(parser: Parser, declaration: number): boolean {
  if (parser.strayBraces <= 0 || indentOf(parser, parser.at) <= indentOf(parser, declaration)) return false;
  parser.strayBraces--;
  report(parser, parser.at);
  advance(parser);
  return true;
}

/** How far back a line's start is looked for, since a file may be one line. */
const MAX_COLUMN = 400;

function indentOf(parser: Parser, index: number): number {
  const start = startOf(parser, index);
  const before = parser.source.slice(Math.max(0, start - MAX_COLUMN), start);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  return line.length - line.trimStart().length;
}

export function countStrayBraces(types: readonly string[]): number {
  let count = 0;
  for (const type of types) count += type === "}" ? 1 : type === "{" ? -1 : 0;
  return count;
}

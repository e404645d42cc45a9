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
    const isLast = type === ";" || type === "unclosed" || (type === "}" && !CONTINUATIONS.includes(peek(parser, 1)));
    if (open <= 0 && isLast) return advance(parser);
  }
}

const CONTINUATIONS = [")", "]", ",", ";", ".", "=", "else", "catch", "finally"];

function braceAt(parser: Parser, index: number): number {
  const type = typeAt(parser, index);
  return type === "{" ? 1 : type === "}" ? -1 : 0;
}

/** Where a file has a `}` too many, drops one that is indented further than the declaration that it would close. */
export function skipStrayBrace(parser: Parser, declaration: number): boolean {
  if (parser.strayBraces <= 0 || columnOf(parser, parser.at) <= columnOf(parser, declaration)) return false;
  if (lineBefore(parser, parser.at).trim() !== "") return false;
  parser.strayBraces--;
  report(parser, parser.at);
  advance(parser);
  return true;
}

/** No indentation is longer, and a file may be one line. */
const MAX_INDENT = 200;

function lineBefore(parser: Parser, index: number): string {
  const start = startOf(parser, index);
  const before = parser.source.slice(Math.max(0, start - MAX_INDENT), start);
  return before.slice(before.lastIndexOf("\n") + 1);
}

function columnOf(parser: Parser, index: number): number {
  return lineBefore(parser, index).length;
}

export function countStrayBraces(types: readonly string[]): number {
  let count = 0;
  for (const type of types) count += type === "}" ? 1 : type === "{" ? -1 : 0;
  return count;
}

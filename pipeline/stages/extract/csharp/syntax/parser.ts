import { type Field, NO_NODES, type Node } from "./node.ts";
import { OPERAND_STARTS, PREFIX_OPERATORS, type Tokens, wordsOf } from "./tokens.ts";

/** Levels of nesting, or links in one chain. Everything that later walks a body recurs, and must have stack enough. */
export const MAX_DEPTH = 500;

export interface Problem {
  readonly offset: number;
  readonly isTooDeep: boolean;
}

/** The parser never moves back: it decides by looking ahead, and steps over brackets in constant time. */
export interface Parser extends Tokens {
  readonly source: string;
  readonly problems: Problem[];
  /** Expressions, statements and declarations hold each other, so their parsers recur through these. */
  readonly expression: (parser: Parser) => Node;
  readonly binary: (parser: Parser, precedence: number) => Node;
  readonly block: (parser: Parser) => Node;
  /** The index of the current token, and its type. */
  at: number;
  type: string;
  depth: number;
  /** How many queries, and how many `?` that await their `:`, are around the current token. */
  queries: number;
  conditionals: number;
  /** How many more `}` the rest of the file has than it needs. */
  strayBraces: number;
}

/** Thrown to the nearest statement or member. There is one, so that no stack is captured. */
export const ABANDONED = new Error("The text does not parse.");

const QUERY_WORDS: ReadonlySet<string> = new Set(
  wordsOf("from where select group into orderby join let on equals by ascending descending"),
);

export function typeAt(parser: Parser, index: number): string {
  return parser.types[index] ?? "end";
}

export function peek(parser: Parser, ahead: number): string {
  return parser.types[parser.at + ahead] ?? "end";
}

export function textAt(parser: Parser, index: number): string {
  return parser.texts[index] ?? "";
}

export function startOf(parser: Parser, index: number): number {
  return parser.starts[index] ?? 0;
}

function endOf(parser: Parser, index: number): number {
  return startOf(parser, index) + textAt(parser, index).length;
}

/** Whether nothing stands between a token and the one before it. */
export function isAttached(parser: Parser, index: number): boolean {
  return endOf(parser, index - 1) === startOf(parser, index);
}

/** The index after the bracket that closes this one, or that of the end. */
export function pastBrackets(parser: Parser, index: number): number {
  const partner = parser.partners[index] ?? 0;
  return partner > 0 ? partner + 1 : parser.types.length - 1;
}

export function isQueryWord(parser: Parser, index: number): boolean {
  return parser.queries > 0 && QUERY_WORDS.has(textAt(parser, index));
}

export function startsExpression(parser: Parser, index: number): boolean {
  const type = typeAt(parser, index);
  if (type === "identifier") return !isQueryWord(parser, index);
  return OPERAND_STARTS.has(type) || PREFIX_OPERATORS.has(type) || type === "[" || type === "..";
}

export function advance(parser: Parser): void {
  if (parser.type !== "end") parser.type = typeAt(parser, ++parser.at);
}

export function moveTo(parser: Parser, index: number): void {
  parser.at = index;
  parser.type = typeAt(parser, index);
}

export function accept(parser: Parser, type: string): boolean {
  if (parser.type !== type) return false;
  advance(parser);
  return true;
}

export function expect(parser: Parser, type: string): void {
  if (!accept(parser, type)) fail(parser);
}

/** For contextual keywords. A name written with `@` is none. */
export function isWord(parser: Parser, word: string): boolean {
  return parser.type === "identifier" && parser.texts[parser.at] === word;
}

export function acceptWord(parser: Parser, word: string): boolean {
  return isWord(parser, word) && accept(parser, "identifier");
}

export function expectWord(parser: Parser, word: string): void {
  if (!acceptWord(parser, word)) fail(parser);
}

function startsLine(parser: Parser): boolean {
  return parser.source.slice(endOf(parser, parser.at - 1), startOf(parser, parser.at)).includes("\n");
}

/** A semicolon that is missing at the end of a line or a block costs nothing but the diagnostic. */
export function expectSemicolon(parser: Parser): void {
  if (accept(parser, ";")) return;
  if (parser.type !== "}" && parser.type !== "end" && !startsLine(parser)) fail(parser);
  report(parser, parser.at - 1);
}

export function report(parser: Parser, index: number): void {
  parser.problems.push({ offset: startOf(parser, index), isTooDeep: false });
}

/** Blames the line before where that one stops short. */
export function fail(parser: Parser): never {
  const isStray = parser.type === "unknown" || parser.type === "unclosed";
  const previous = typeAt(parser, parser.at - 1);
  const isUnfinished = parser.at > 0 && previous !== ";" && previous !== "{" && previous !== "}";
  report(parser, !isStray && isUnfinished && startsLine(parser) ? parser.at - 1 : parser.at);
  throw ABANDONED;
}

function checkDepth(parser: Parser, below: number): void {
  if (parser.depth + below <= MAX_DEPTH) return;
  parser.problems.push({ offset: startOf(parser, parser.at), isTooDeep: true });
  throw ABANDONED;
}

/** Every cycle of the grammar passes through this, and then through `leave`. */
export function enter(parser: Parser): void {
  parser.depth++;
  checkDepth(parser, 0);
}

export function leave(parser: Parser, node: Node): Node {
  parser.depth--;
  return node;
}

/** A node from the token at `first` to the last one read. */
export function finish(parser: Parser, type: string, first: number, children: readonly Node[], text = ""): Node {
  let height = 0;
  for (const it of children) if (it.height >= height) height = it.height + 1;
  const start = startOf(parser, first);
  return { type, text, field: undefined, start, end: endOf(parser, parser.at - 1), height, children };
}

/** A link of a chain, which a loop makes deeper without recurring. */
export function link(parser: Parser, type: string, first: number, children: readonly Node[], text = ""): Node {
  const node = finish(parser, type, first, children, text);
  checkDepth(parser, node.height);
  return node;
}

/** Reads the current token as a node. */
export function leaf(parser: Parser, type: string, text: string = textAt(parser, parser.at)): Node {
  const start = startOf(parser, parser.at);
  const end = endOf(parser, parser.at);
  advance(parser);
  return { type, text, field: undefined, start, end, height: 0, children: NO_NODES };
}

export function as(name: Field, node: Node): Node {
  node.field = name;
  return node;
}

export function parseIdentifier(parser: Parser): Node {
  const text = textAt(parser, parser.at);
  if (parser.type !== "identifier" && text !== "nint" && text !== "nuint") fail(parser);
  return leaf(parser, "identifier", text[0] === "@" ? text.slice(1) : text);
}

/** Adds the items between the current token and `closer`. Only braces and square brackets allow a last comma. */
export function parseList(parser: Parser, closer: string, item: (parser: Parser) => Node, into: Node[]): Node[] {
  advance(parser);
  if (accept(parser, closer)) return into;
  do into.push(item(parser));
  while (accept(parser, ",") && (closer === ")" || parser.type !== closer));
  expect(parser, closer);
  return into;
}

// Looking ahead for a type, without building one. Each function gives the index after it, or NONE.
import { type Parser, pastBrackets, startsExpression, typeAt } from "./parser.ts";

export const NONE = -1;

/** In an `operand`, as after `is`, a `*` multiplies and a `?` may start a conditional. */
export type TypeContext = "declaration" | "operand";

/** Bounds how often a token of `a < b < c < ...` is looked at. */
const MAX_LEVELS = 48;

export function skipType(parser: Parser, from: number, context: TypeContext, level = 0): number {
  let at = level > MAX_LEVELS ? NONE : skipElementType(parser, from, level);
  while (at !== NONE) {
    const end = skipSuffix(parser, at, context);
    if (end === NONE) break;
    at = end;
  }
  return at;
}

/** One `?`, `*` or `[,]`. */
export function skipSuffix(parser: Parser, at: number, context: TypeContext): number {
  switch (typeAt(parser, at)) {
    case "?":
      if (typeAt(parser, at - 1) === "?") return NONE;
      return context === "declaration" || !startsBranch(parser, at + 1) ? at + 1 : NONE;
    case "*":
      return context === "declaration" ? at + 1 : NONE;
    case "[":
      return skipRank(parser, at);
    default:
      return NONE;
  }
}

function startsBranch(parser: Parser, at: number): boolean {
  const rank = typeAt(parser, at) === "[" ? skipRank(parser, at) : NONE;
  return rank === NONE ? startsExpression(parser, at) : typeAt(parser, rank) === ":";
}

function skipRank(parser: Parser, from: number): number {
  let at = from + 1;
  while (typeAt(parser, at) === ",") at++;
  return typeAt(parser, at) === "]" ? at + 1 : NONE;
}

function skipElementType(parser: Parser, from: number, level: number): number {
  switch (typeAt(parser, from)) {
    case "predefined_type":
      return from + 1;
    case "identifier":
      return skipName(parser, from, level);
    case "(":
      return skipTuple(parser, from, level);
    case "delegate":
      return skipFunctionPointer(parser, from, level);
    default:
      return NONE;
  }
}

function skipName(parser: Parser, from: number, level: number): number {
  for (let at = from + 1; ; at += 2) {
    if (typeAt(parser, at) === "<") {
      const end = skipTypeArguments(parser, at, level);
      if (end === NONE) return at;
      at = end;
    }
    const type = typeAt(parser, at);
    if ((type !== "." && type !== "::") || typeAt(parser, at + 1) !== "identifier") return at;
  }
}

export function skipTypeArguments(parser: Parser, from: number, level = 0): number {
  let at = from + 1;
  while (typeAt(parser, at) === ",") at++;
  if (typeAt(parser, at) === ">") return at + 1;
  at = from;
  do at = skipType(parser, at + 1, "declaration", level + 1);
  while (at !== NONE && typeAt(parser, at) === ",");
  return at !== NONE && typeAt(parser, at) === ">" ? at + 1 : NONE;
}

function skipTuple(parser: Parser, from: number, level: number): number {
  let at = from;
  let count = 0;
  do {
    at = skipType(parser, at + 1, "declaration", level + 1);
    if (at === NONE) return NONE;
    if (typeAt(parser, at) === "identifier") at++;
    count++;
  } while (typeAt(parser, at) === ",");
  return count > 1 && typeAt(parser, at) === ")" ? at + 1 : NONE;
}

/** `delegate* unmanaged[Cdecl]<ref int, void>` */
function skipFunctionPointer(parser: Parser, from: number, level: number): number {
  if (typeAt(parser, from + 1) !== "*") return NONE;
  let at = from + 2;
  if (typeAt(parser, at) === "identifier") at++;
  if (typeAt(parser, at) === "[") at = pastBrackets(parser, at);
  if (typeAt(parser, at) !== "<") return NONE;
  do {
    at++;
    while (["ref", "in", "out", "readonly"].includes(typeAt(parser, at))) at++;
    at = skipType(parser, at, "declaration", level + 1);
  } while (at !== NONE && typeAt(parser, at) === ",");
  return at !== NONE && typeAt(parser, at) === ">" ? at + 1 : NONE;
}

/** The index of the name in `Type name`. */
export function skipToName(parser: Parser, from: number, context: TypeContext): number {
  const end = skipType(parser, from, context);
  return end !== NONE && typeAt(parser, end) === "identifier" ? end : NONE;
}

/** Over `scoped`, `ref` and `ref readonly`, which say nothing of where a call goes. */
export function skipReference(parser: Parser, from: number): number {
  let at = from;
  if (parser.texts[at] === "scoped") {
    if (typeAt(parser, at + 1) === "ref" || skipToName(parser, at + 1, "declaration") !== NONE) at++;
  }
  if (typeAt(parser, at) !== "ref") return at;
  return typeAt(parser, at + 1) === "readonly" ? at + 2 : at + 1;
}

import type { Value } from "../../query/export/exported-graph.ts";
import { escaped } from "../printable.ts";

/** Markup, white space that a parser would normalise, what steers a terminal, and what XML 1.0 forbids. */
const SPECIAL = /[&<>"\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}\uFFFE\uFFFF]/gu;

/** Not even a character reference may stand for these. */
const FORBIDDEN = /(?![\t\n\r\u007F-\u009F])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/u;

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For an element's text, or an attribute in double quotes. */
export function xmlText(value: NonNullable<Value>): string {
  if (typeof value !== "string") return String(value);
  return value.replace(
    SPECIAL,
    (character) =>
      ENTITIES[character] ?? (FORBIDDEN.test(character) ? escaped(character) : `&#${character.charCodeAt(0)};`),
  );
}

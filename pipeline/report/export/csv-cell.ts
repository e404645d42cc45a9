import type { Value } from "../../query/export/exported-graph.ts";
import { escaped } from "../printable.ts";

/** What steers a terminal, and what UTF-8 cannot hold. */
const UNPRINTABLE = /(?![\t\n\r])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu;

/** Where the comma is the decimal mark, a spreadsheet also starts a cell after a semicolon or a line break. */
const BEFORE_FORMULA = /^(?=[\t\r])|(?:^|[;\t\n\r])(?=[ "]*[=+\-@＝＋－＠])/g;

const NEEDS_QUOTES = /[",;\t\n\r]|^\s|\s$/;

/** Text that a spreadsheet would run gets an apostrophe. A negative number stays a number. */
export function csvCell(value: Value): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = value.replace(UNPRINTABLE, escaped).replace(BEFORE_FORMULA, "$&'");
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

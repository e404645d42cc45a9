import { matchAt } from "../../../text/match-at.ts";
import { type Cursor, endOf, glue } from "./cursor.ts";
import { scanAttributes } from "./scan-attributes.ts";
import { scanTransition } from "./scan-code.ts";
import { isTransition } from "./skip-code.ts";

/** `__element(tag, attributes..., () => { children })`. HTML has no children here: they follow it. */
export const ELEMENT = "__element";

const TAG = /<\/?\p{L}[\p{L}\d_.:-]*/uy;
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;

export function isComponentTag(tag: string): boolean {
  // HTML in capitals, such as `<DIV>`, is no component.
  return /^(\p{Lu}|[\p{L}\d_.]+\.\p{Lu})[\p{L}\d_.]*$/u.test(tag) && /\p{Ll}/u.test(tag);
}

/** Reads to the end of the file, of the line, or of the element that starts at the cursor. */
export function scanMarkup(cursor: Cursor, until: "end" | "element" | "line"): void {
  const { text } = cursor;
  const open: string[] = [];
  const closeTo = (depth: number): void => {
    for (const tag of open.splice(depth)) if (isComponentTag(tag)) glue(cursor, "});\n");
  };
  while (cursor.at < text.length && !(until === "line" && text[cursor.at] === "\n")) {
    const tag = text[cursor.at] === "<" ? matchAt(text, TAG, cursor.at) : "";
    const parent = open.at(-1);
    const rawTag = parent === "script" || parent === "style" ? parent : undefined;
    if (isTransition(text, cursor.at)) scanTransition(cursor);
    else if (rawTag && tag !== `</${rawTag}`) skipText(cursor);
    else if (text.startsWith("<!", cursor.at)) {
      cursor.at = endOf(text, text.startsWith("<!--", cursor.at) ? "-->" : ">", cursor.at);
      if (until === "element" && open.length === 0) return;
    } else if (!tag) skipText(cursor);
    else {
      if (tag[1] === "/") {
        if (open.includes(tag.slice(2))) closeTo(open.lastIndexOf(tag.slice(2)));
        cursor.at = endOf(text, ">", cursor.at);
      } else if (scanOpeningTag(cursor, tag.slice(1))) open.push(tag.slice(1));
      if (until === "element" && open.length === 0) return;
    }
  }
  closeTo(0);
}

function skipText(cursor: Cursor): void {
  cursor.at += 1 + matchAt(cursor.text, /[^<@\n]*/y, cursor.at + 1).length;
}

/** Returns whether the element stays open. */
function scanOpeningTag(cursor: Cursor, tag: string): boolean {
  const origin = cursor.at + 1;
  const isComponent = isComponentTag(tag);
  cursor.at = origin + tag.length;
  const attributes = scanAttributes(cursor, isComponent);
  const ending = matchAt(cursor.text, /\/?>/y, cursor.at);
  cursor.at += ending.length;
  const staysOpen = ending === ">" && !VOID.test(tag);
  if (!isComponent && attributes.length === 0) return staysOpen;
  glue(cursor, `${ELEMENT}(${JSON.stringify(tag)}`, origin);
  cursor.out.push(...attributes);
  glue(cursor, isComponent && staysOpen ? ", () => {\n" : ");\n");
  return staysOpen;
}

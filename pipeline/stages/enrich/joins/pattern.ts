import { HOLE } from "../values/template.ts";

/** Whether a text can be the pattern with something, or nothing, in each of its holes. */
export function fitsPattern(pattern: string, text: string): boolean {
  const [head = "", ...rest] = pattern.split(HOLE);
  const tail = rest.pop();
  if (tail === undefined) return text === head;
  if (!text.startsWith(head)) return false;
  let from = head.length;
  for (const piece of rest) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return text.length - tail.length >= from && text.endsWith(tail);
}

export function showPattern(pattern: string): string {
  return pattern.replaceAll(new RegExp(`${HOLE}+`, "g"), "{}");
}

import { fitsPattern } from "../../../text/fits-pattern.ts";
import { HOLE } from "../values/template.ts";

/** Whether a text can be the pattern with something, or nothing, in each of its holes. */
export function fitsHoles(pattern: string, text: string): boolean {
  return fitsPattern(text, pattern.split(HOLE));
}

export function showPattern(pattern: string): string {
  return pattern.replaceAll(new RegExp(`${HOLE}+`, "g"), "{}");
}

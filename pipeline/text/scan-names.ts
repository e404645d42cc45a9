import type { Language } from "../../schemas/vocabulary.ts";
import { scanRegions, type Region } from "./scan-regions.ts";

export interface Mention {
  readonly word: string;
  readonly offset: number;
  /** Both from 1. */
  readonly line: number;
  readonly column: number;
  readonly context: "code" | Region["kind"];
}

const PART = String.raw`[\p{L}\p{N}\p{M}_$]`;

export const ANY_NAME = new RegExp(`${PART}+`, "gu");

/** Finds one name as a whole identifier. It may hold any character, as a quoted SQL name can. */
export function wholeName(name: string, ignoreCase: boolean): RegExp {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  // In "a\nName" the letter before the name is an escape.
  return new RegExp(`${escaped}(?!${PART})(?<=(?:^|(?!${PART})[^]|\\\\[nrt])${escaped})`, ignoreCase ? "giu" : "gu");
}

/** The wanted matches of `pattern`, in order. A text without any is never scanned for comments and strings. */
export function scanNames(
  text: string,
  language: Language,
  pattern: RegExp,
  isWanted: (word: string) => boolean,
): Mention[] {
  const mentions: Mention[] = [];
  let regions: Region[] | undefined;
  let [region, line, lineStart, lineEnd] = [0, 1, 0, text.indexOf("\n")];
  for (const { 0: word, index: offset } of text.matchAll(pattern)) {
    if (!isWanted(word)) continue;
    // `@Order` and `#Order` are identifiers of their own in SQL.
    if (language === "sql" && /[@#]/.test(text.charAt(offset - 1))) continue;
    regions ??= scanRegions(text, language);
    while ((regions[region]?.end ?? Infinity) <= offset) region++;
    for (; lineEnd >= 0 && lineEnd < offset; line++) {
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf("\n", lineStart);
    }
    const around = regions[region];
    const context = around && around.start <= offset ? around.kind : "code";
    mentions.push({ word, offset, line, column: offset - lineStart + 1, context });
  }
  return mentions;
}

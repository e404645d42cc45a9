// Names and messages come from a pull request. In a code span nothing is markup, a link or a mention.
import { printable } from "../printable.ts";

const LONGEST_CODE = 200;
const LONGEST_PROSE = 600;
/** What a sentence's own backticks enclose, or else a word; a verb goes with its path. */
const PIECE = /(?<=^|\s)(\(?)`([^`]+)`([.,:;)]*)(?=\s|$)|(?:\b[A-Z]{3,7} (?=\/))?\S+/g;
const PLAIN_WORD = /^(?![("]?GH-\d|\d+[.)]$)[("]?[\p{L}\p{N}][\p{L}\p{N}'-]*[.,:;)"]*$/iu;

/** On one line, and at most `longest` characters. */
export function clipped(text: string, longest: number): string {
  const characters = Array.from(printable(text.slice(0, longest * 2 + 1)));
  return characters.length > longest ? `${characters.slice(0, longest - 1).join("")}…` : characters.join("");
}

export function code(text: string): string {
  const content = clipped(text, LONGEST_CODE).trim() || "…";
  const longestRun = Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length));
  // Some renderers stop matching very long fences.
  if (longestRun > 8) return code(content.replaceAll("`", "'"));
  const [fence, space] = ["`".repeat(longestRun + 1), longestRun > 0 ? " " : ""];
  return `${fence}${space}${content}${space}${fence}`;
}

/** A sentence with code text somewhere in it: whatever is no plain word becomes a code span. */
export function prose(text: string): string {
  return clipped(text.replaceAll(/\s+/g, " ").trim(), LONGEST_PROSE).replace(
    PIECE,
    (piece: string, open?: string, quoted?: string, close?: string) => {
      if (quoted !== undefined) return `${open}${code(quoted)}${close}`;
      if (PLAIN_WORD.test(piece)) return piece;
      const word = piece.replace(/(?<=.)[.,:;]$/, "");
      return code(word) + piece.slice(word.length);
    },
  );
}

import { Lexer, type Token } from "marked";
import type { Section } from "../../../schemas/corpus.ts";

export type Block = { readonly line: number; readonly endLine: number; readonly text: string } & (
  | { readonly kind: "heading"; readonly level: number }
  | { readonly kind: "code"; readonly info: string }
  | { readonly kind: "prose" }
);

export const MAX_NESTING = 100;
/** The lexer copies what is left of a quote or list at each level, so depth costs it gigabytes. */
const TOO_DEEP = new RegExp(
  String.raw`^(?![-*_ \t]*$)(?:(?: {0,4}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])|\t){${MAX_NESTING + 1}}|[ \t>]{${4 * MAX_NESTING},}(?:[-*+]|\d{1,9}[.)])[ \t]).*`,
  "gm",
);

/** The first line that `readBlocks` takes for empty because of its depth. */
export function lineTooDeep(text: string): number | undefined {
  const offset = text.search(TOO_DEEP);
  return offset === -1 ? undefined : lineEnds(text.slice(0, offset)) + 1;
}

/** The top-level blocks of a Markdown file, from `firstLine` on. */
export function readBlocks(whole: string, firstLine: number): Block[] {
  const text = whole
    .split("\n")
    .slice(firstLine - 1)
    .join("\n")
    .replace(TOO_DEEP, "");
  const blocks: Block[] = [];
  let offset = 0;
  let line = firstLine;
  for (const token of tokensOf(text)) {
    const raw = token.raw.trimEnd();
    if (raw === "") continue;
    // The lexer drops repeated link definitions, and may add a line end where it joins two tokens.
    const start = text.indexOf(raw.split("\n", 1).join(""), offset);
    if (start === -1) continue;
    line += lineEnds(text.slice(offset, start));
    const exact = text.startsWith(raw, start);
    const place = { line, endLine: line + lineEnds(raw) };
    offset = exact ? start + raw.length : start;
    if (exact) line = place.endLine;
    if (token.type === "heading") blocks.push({ ...place, kind: "heading", level: token.depth, text: token.text });
    else if (token.type === "code") blocks.push({ ...place, kind: "code", info: token.lang ?? "", text: token.text });
    else blocks.push({ ...place, kind: "prose", text: raw });
  }
  return blocks;
}

export function sectionsOf(text: string, firstLine: number): Section[] {
  const lastLine = lineEnds(text.replace(/\n$/, "")) + 1;
  const sections: { title: string; level: number; line: number; endLine: number }[] = [];
  const open: typeof sections = [];
  for (const block of readBlocks(text, firstLine)) {
    if (block.kind !== "heading") continue;
    for (let last = open.at(-1); last && last.level >= block.level; last = open.at(-1)) {
      last.endLine = block.line - 1;
      open.pop();
    }
    const section = { title: block.text.trim(), level: block.level, line: block.line, endLine: lastLine };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

/** The fenced blocks with that info string. */
export function fencedBlocks(text: string, info: string): Block[] {
  return readBlocks(text, 1).filter((block) => block.kind === "code" && block.info.split(/\s+/).join(" ") === info);
}

function tokensOf(text: string): Token[] {
  try {
    return new Lexer().blockTokens(text, []);
  } catch {
    // Quotes or lists nested thousands deep overflow the lexer's stack.
    return [];
  }
}

function lineEnds(text: string): number {
  return text.split("\n").length - 1;
}

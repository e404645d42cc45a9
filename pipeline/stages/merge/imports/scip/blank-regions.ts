import type { SourceFile } from "../../../../../schemas/estate.ts";
import { type Region, scanRegions } from "../../../../text/scan-regions.ts";

/** The file's lines with spaces in the place of its comments, or also of its strings. */
export function blankRegions({ text, language }: SourceFile, kinds: readonly Region["kind"][]): string[] {
  const parts: string[] = [];
  let at = 0;
  for (const { kind, start, end } of language ? scanRegions(text, language) : []) {
    if (!kinds.includes(kind) || start < at) continue;
    parts.push(text.slice(at, start), text.slice(start, end).replace(/[^\n]/g, " "));
    at = end;
  }
  return (parts.join("") + text.slice(at)).split("\n");
}

import type { SourceFile } from "../../../../../schemas/estate.ts";
import type { Position } from "../../../../../schemas/expression.ts";
import { append } from "../../../../graph/multimap.ts";
import { ANY_NAME } from "../../../../text/scan-names.ts";
import { scanRegions } from "../../../../text/scan-regions.ts";

/** What can be told of a file without parsing it. */
export interface Outline {
  /** With comments and strings blanked. */
  readonly code: readonly string[];
  /** With comments blanked. */
  readonly written: readonly string[];
  /** Where each identifier stands in code. */
  readonly names: ReadonlyMap<string, readonly Position[]>;
}

const NEARBY = 80;
const DEFINER =
  /\b(def|defp|defmodule|class|func|function|fn|fun|sub|struct|interface|trait|protocol|enum|type|module|object|record)\s+(?:\([^()]*\)\s*|self\.)?$/;
const RECEIVER = /([\p{L}\p{N}_$]*)\s*(?:\??\.|->|::)\s*$/u;
const CONTINUES = /^\s*(?:[)\]{}]|(?:end|where|rescue|ensure)\b|(?:public|private|protected):)/;

export function outlineSource({ text, language }: SourceFile): Outline {
  let [code, written, at] = ["", "", 0];
  for (const { kind, start, end } of language ? scanRegions(text, language) : []) {
    const [before, region] = [text.slice(at, start), text.slice(start, end)];
    const blank = region.replaceAll(/[^\n]/g, " ");
    code += before + blank;
    written += before + (kind === "comment" ? blank : region);
    at = end;
  }
  const lines = (code + text.slice(at)).split("\n");
  const names = new Map<string, Position[]>();
  for (const [index, line] of lines.entries())
    for (const found of line.matchAll(ANY_NAME)) append(names, found[0], { line: index + 1, column: found.index + 1 });
  return { code: lines, written: (written + text.slice(at)).split("\n"), names };
}

function codeBefore({ code }: Outline, { line, column }: Position): string {
  return (code[line - 1] ?? "").slice(Math.max(0, column - 1 - NEARBY), column - 1);
}

export function codeAfter({ code }: Outline, { line, column }: Position, name: string): string {
  const end = column - 1 + name.length;
  return (code[line - 1] ?? "").slice(end, end + NEARBY);
}

/** What stands before the dot of a member: `self` for the object itself, and empty where it is no plain name. */
export function receiverAt(outline: Outline, at: Position): string | undefined {
  return RECEIVER.exec(codeBefore(outline, at))?.[1]?.replace(/^(cls|\$?this)$/, "self");
}

/** The keyword, such as `def` or `struct`, that declares the name at this place. */
export function definerAt(outline: Outline, at: Position): string | undefined {
  return DEFINER.exec(codeBefore(outline, at))?.[1];
}

/** By indentation, which formatted code follows in any language. */
export function lastLineOf({ code, written }: Outline, line: number): number {
  const indent = (code[line - 1] ?? "").search(/\S/);
  let last = line;
  for (let index = line; index < code.length; index++) {
    const text = code[index] ?? "";
    const own = text.search(/\S/);
    if (own >= 0 && own <= indent && !(own === indent && CONTINUES.test(text))) break;
    if (own >= 0 || (written[index] ?? "").search(/\S/) > indent) last = index + 1;
  }
  return last;
}

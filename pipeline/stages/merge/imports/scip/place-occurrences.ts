import type { Position } from "../../../../../schemas/expression.ts";
import { OCCURRENCE_WIDTH, type ScipDocument, type ScipEncoding } from "../../../../../schemas/scip-facts.ts";
import { cell } from "../../../../graph/cell.ts";
import { memoize } from "../../../../graph/multimap.ts";
import type { ScipSymbol } from "./parse-symbol.ts";

export interface Extent {
  readonly start: Position;
  readonly end: Position;
}

/** An occurrence in today's text. */
export interface Occurrence extends Position {
  readonly symbol: ScipSymbol;
  readonly isDefinition: boolean;
  readonly isImport: boolean;
  /** What stands there, up to the end of the line. Undefined where the range lies outside the text. */
  readonly text: string | undefined;
  readonly extent: Extent | undefined;
}

export interface Reading {
  readonly encoding: ScipEncoding;
  /** The indexer counted a byte-order mark, which our text has lost. */
  readonly countsMark: boolean;
}

const DEFINITION = 0x1;
const IMPORT = 0x2;
const COUNTS_BYTES = /scip-go|rust-analyzer|scip-clang|scip-ruby/;

/** The ways to count offsets, likeliest first. Most indexers do not say, and count as their own language does. */
export function readingsOf({ encoding }: ScipDocument, tool: string): Reading[] {
  const usual: ScipEncoding[] = COUNTS_BYTES.test(tool) ? ["utf8", "utf16", "utf32"] : ["utf16", "utf8", "utf32"];
  const encodings = encoding ? [encoding] : usual;
  return [false, true].flatMap((countsMark) => encodings.map((it) => ({ encoding: it, countsMark })));
}

/** In the order of the text. */
export function placeOccurrences(
  { occurrences: rows }: ScipDocument,
  lines: readonly string[],
  { encoding, countsMark }: Reading,
  symbolOf: (number: number) => ScipSymbol,
): Occurrence[] {
  const unitsOf = memoize((line: number) => unitsByOffset(lines[line] ?? "", encoding));
  const mark = countsMark ? (encoding === "utf8" ? 3 : 1) : 0;
  function unitAt(line: number, written: number): number {
    const offset = line === 0 ? Math.max(0, written - mark) : written;
    const units = encoding === "utf16" ? undefined : unitsOf(line);
    return units ? (units[offset] ?? Infinity) : offset;
  }
  const position = (at: number): Position => ({
    line: cell(rows, at) + 1,
    column: unitAt(cell(rows, at), cell(rows, at + 1)) + 1,
  });

  const placed: Occurrence[] = [];
  for (let at = 0; at < rows.length; at += OCCURRENCE_WIDTH) {
    const roles = cell(rows, at + 1);
    const [start, end] = [position(at + 2), position(at + 4)];
    const line = lines[start.line - 1];
    const stop = end.line === start.line ? end.column - 1 : (line?.length ?? 0);
    const isInside = line !== undefined && start.column - 1 <= stop && stop <= line.length;
    placed.push({
      line: start.line,
      column: start.column,
      symbol: symbolOf(cell(rows, at)),
      // Of a Python function's overloads and accessors, only the first has the role.
      isDefinition:
        (roles & DEFINITION) !== 0 ||
        (isInside && start.column < 200 && /^\s*(?:async )?def $/.test(line.slice(0, start.column - 1))),
      isImport: (roles & IMPORT) !== 0,
      text: isInside ? line.slice(start.column - 1, stop) : undefined,
      extent: cell(rows, at + 6) < 0 ? undefined : { start: position(at + 6), end: position(at + 8) },
    });
  }
  return placed.toSorted(comparePositions);
}

/** Undefined for ASCII, where every encoding counts alike. An offset inside a character has no entry. */
function unitsByOffset(line: string, encoding: ScipEncoding): number[] | undefined {
  if (Buffer.byteLength(line) === line.length) return undefined;
  const units = [0];
  let [offset, unit] = [0, 0];
  for (const character of line) {
    offset += encoding === "utf8" ? Buffer.byteLength(character) : 1;
    units[offset] = unit += character.length;
  }
  return units;
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.column - b.column;
}

export function placeKey({ line, column }: Position): string {
  return `${line}:${column}`;
}

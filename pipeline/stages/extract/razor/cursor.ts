import { MAX_DEPTH } from "../csharp/syntax/parser.ts";

/** A stretch of generated C#. A copy keeps every position; glue sits at `origin` as a whole. */
export interface Piece {
  readonly text: string;
  readonly origin: number;
  readonly isCopy: boolean;
}

/** The parts of the class that a Razor file becomes. */
export type Section =
  "usings" | "namespace" | "attributes" | "typeParameters" | "bases" | "constraints" | "members" | "markup";

export interface Cursor {
  readonly text: string;
  readonly sections: Record<Section, Piece[]>;
  /** Markup and code hold each other; code calls back through this. */
  readonly markup: (cursor: Cursor, until: "element" | "line") => void;
  at: number;
  /** How many blocks of code are open. */
  depth: number;
  out: Piece[];
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Error(`It is nested more than ${MAX_DEPTH} deep.`);
}

export function glue(cursor: Cursor, text: string, origin: number = cursor.at): void {
  cursor.out.push({ text, origin, isCopy: false });
}

export function copy(cursor: Cursor, start: number, end: number): void {
  if (end > start) cursor.out.push({ text: cursor.text.slice(start, end), origin: start, isCopy: true });
}

/** Copies from the cursor to `end`, and moves there. */
export function copyTo(cursor: Cursor, end: number): void {
  copy(cursor, cursor.at, end);
  cursor.at = end;
}

export function endOf(text: string, closer: string, from: number): number {
  const index = text.indexOf(closer, from);
  return index < 0 ? text.length : index + closer.length;
}

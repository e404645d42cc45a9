import { ts } from "../compiler.js";
import type { Position } from "../../../../../schemas/expression.ts";
import type { Origin, Segment } from "./generate-script.ts";

export interface WrittenPlace {
  readonly origin: Origin;
  readonly position: Position;
  /** Scaffolding takes the place of what was written before it. */
  readonly isScaffolding: boolean;
}

const segmentsOf = new WeakMap<ts.SourceFile, readonly Segment[]>();
const lineMaps = new WeakMap<Origin, ts.SourceMapSource>();

export function setSegments(source: ts.SourceFile, segments: readonly Segment[]): void {
  segmentsOf.set(source, segments);
}

function isGenerated(source: ts.SourceFile): boolean {
  return segmentsOf.has(source);
}

/** Undefined in a file that is bound as it was written. */
export function writtenPlace(source: ts.SourceFile, at: number): WrittenPlace | undefined {
  const segments = segmentsOf.get(source);
  if (!segments) return undefined;
  let [low, high] = [0, segments.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((segments[middle]?.start ?? 0) <= at) low = middle;
    else high = middle - 1;
  }
  const segment = segments[low];
  if (!segment) return undefined;
  const { start, length, origin, offset } = segment;
  const inside = Math.max(0, Math.min(at - start, length - 1));
  return { origin, position: positionIn(origin, offset + inside), isScaffolding: at >= start + length };
}

export function isScaffolding(node: ts.Node, source: ts.SourceFile): boolean {
  return isGenerated(source) && writtenPlace(source, node.getStart(source))?.isScaffolding === true;
}

export function positionIn(origin: Origin, offset: number): Position {
  const lines = lineMaps.get(origin) ?? ts.createSourceMapSource(origin.key, origin.text);
  lineMaps.set(origin, lines);
  const { line, character } = lines.getLineAndCharacterOfPosition(Math.max(0, Math.min(offset, origin.text.length)));
  return { line: line + 1, column: character + 1 };
}

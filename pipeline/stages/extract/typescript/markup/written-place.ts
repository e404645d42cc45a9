import { ts } from "../compiler.js";
import type { Position } from "../../../../../schemas/expression.ts";
import type { Origin, Segment } from "./generate-script.ts";

export interface WrittenPlace {
  readonly origin: Origin;
  /** Scaffolding takes the place of what was written before it. */
  readonly position: Position;
}

const segmentsOf = new WeakMap<ts.SourceFile, readonly Segment[]>();
const lineMaps = new WeakMap<Origin, ts.SourceMapSource>();

export function setSegments(source: ts.SourceFile, segments: readonly Segment[]): void {
  segmentsOf.set(source, segments);
}

/** Undefined in a file that is bound as it was written. */
export function writtenPlace(source: ts.SourceFile, at: number): WrittenPlace | undefined {
  const segments = segmentsOf.get(source);
  const segment = segments && segmentAt(segments, at);
  if (!segment) return undefined;
  const { start, length, origin, offset } = segment;
  const inside = Math.max(0, Math.min(at - start, length - 1));
  return { origin, position: positionIn(origin, offset + inside) };
}

export function isScaffolding(node: ts.Node, source: ts.SourceFile): boolean {
  const segments = segmentsOf.get(source);
  if (!segments) return false;
  const at = node.getStart(source);
  const segment = segmentAt(segments, at);
  return segment !== undefined && at >= segment.start + segment.length;
}

function segmentAt(segments: readonly Segment[], at: number): Segment | undefined {
  let low = 0;
  let high = segments.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (segments[middle]!.start <= at) low = middle;
    else high = middle - 1;
  }
  return segments[low];
}

export function positionIn(origin: Origin, offset: number): Position {
  let lines = lineMaps.get(origin);
  if (!lines) lineMaps.set(origin, (lines = ts.createSourceMapSource(origin.key, origin.text)));
  const { line, character } = lines.getLineAndCharacterOfPosition(Math.max(0, Math.min(offset, origin.text.length)));
  return { line: line + 1, column: character + 1 };
}

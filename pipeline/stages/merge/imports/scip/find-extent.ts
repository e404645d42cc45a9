import type { Extent, Occurrence } from "./place-occurrences.ts";

const CLOSES = /^\s*(?:\}[\s;,)]*|end)\s*$/;
const CONTINUES = /^\s*(?:[)\]{}#]|where\b|rescue\b|ensure\b)/;

/** Many indexers give no enclosing range. A definition then runs until the next name that is indented no deeper. */
export function findExtent(
  definition: Occurrence,
  lines: readonly string[],
  linesWithNames: ReadonlySet<number>,
): Extent {
  if (definition.extent && definition.extent.end.line <= lines.length) return definition.extent;
  const depth = (lines[definition.line - 1] ?? "").search(/\S/);
  let end = definition.line;
  for (let line = end + 1; line <= lines.length; line++) {
    const text = lines[line - 1] ?? "";
    const indent = text.search(/\S/);
    if (indent > depth) end = line;
    else if (indent >= 0 && CLOSES.test(text)) {
      if (indent === depth) end = line;
      break;
    } else if (linesWithNames.has(line)) {
      if (!CONTINUES.test(text)) break;
      end = line;
    }
  }
  return { start: { line: definition.line, column: 1 }, end: { line: end, column: Infinity } };
}

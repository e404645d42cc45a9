const MODEL_BODY = /\bvoid Build(?:Target)?Model\(ModelBuilder \w+\)\s*\{/;

/**
 * Entity Framework repeats its whole model, as strings, in the last method of every migration's designer file.
 * That method is emptied; the declarations and the line count stay.
 */
export function dropModelSnapshot(path: string, text: string): string {
  if (!/(\.Designer|ModelSnapshot)\.cs$/i.test(path)) return text;
  const match = MODEL_BODY.exec(text);
  if (!match) return text;
  const kept = text.slice(0, match.index + match[0].length);
  let lines = 0;
  const end = text.trimEnd().length;
  for (let at = text.indexOf("\n", kept.length); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) lines++;
  return kept + "\n".repeat(lines) + "}".repeat(Math.max(0, kept.split("{").length - kept.split("}").length));
}

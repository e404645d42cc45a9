import { createScanner, parse, type ParseError } from "jsonc-parser";

/** Past this, what reads settings by recursion could run out of stack. */
export const MAX_JSON_DEPTH = 200;

/** JSON as people write it, with comments and trailing commas. Undefined where it is not valid. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    if (isJsonTooDeep(text)) return undefined;
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    return errors.length === 0 ? value : undefined;
  }
}

export function isJsonTooDeep(text: string): boolean {
  const scanner = createScanner(text, true);
  // The parser skips a closing bracket of the wrong kind, and so must the count.
  const closers: string[] = [];
  while (scanner.getPosition() < text.length && closers.length <= MAX_JSON_DEPTH) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === "{" || first === "[") closers.push(first === "{" ? "}" : "]");
    else if (first === closers.at(-1)) closers.pop();
  }
  return closers.length > MAX_JSON_DEPTH;
}

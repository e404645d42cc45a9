const GAP = String.raw`\s*(?:\/\*[^]{0,200}?\*\/\s*|\/\/[^\n]*\n\s*)*`;
const SPECIFIER = new RegExp(
  String.raw`\b(?:from|import|declare\s+module|(?:import|require)\s*\()${GAP}(["'\x60])([^"'\x60\n]+)\1`,
  "g",
);
const REFERENCE_PATH = /^\/\/\/\s*<reference\s+path\s*=\s*["']([^"'\n]+)["']/gm;

/** Every specifier that a script may import. One found in a comment or string only widens a cache key. */
export function scanImports(text: string): string[] {
  const specifiers = [...text.matchAll(SPECIFIER)].flatMap((match) => match[2] ?? []);
  const references = [...text.matchAll(REFERENCE_PATH)].map((match) => `./${match[1]}`);
  return [...new Set([...specifiers, ...references])];
}

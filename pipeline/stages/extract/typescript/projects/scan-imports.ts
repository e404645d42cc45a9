import { CONFIGURED_JSX } from "../script-job.ts";

const JSX_PRAGMA = /@jsxImportSource\s+([^\s*]+)/;
const GAP = String.raw`\s*(?:\/\*[^]{0,200}?\*\/\s*|\/\/[^\n]*\n\s*)*`;
const SPECIFIER = new RegExp(
  String.raw`\b(?:from|import|declare\s+module|(?:import|require)\s*\()${GAP}(["'\x60])([^"'\x60\n]+)\1`,
  "g",
);
const REFERENCE_PATH = /^\/\/\/\s*<reference\s+path\s*=\s*["']([^"'\n]+)["']/gm;

/** Every specifier that a script may import. One found in a comment or string only widens a cache key. */
export function scanImports(path: string, text: string): string[] {
  const specifiers = [...text.matchAll(SPECIFIER)].flatMap((match) => match[2] ?? []);
  const references = [...text.matchAll(REFERENCE_PATH)].map((match) => `./${match[1]}`);
  const jsx = /\.[cm]?ts$/.test(path) ? [] : [`${JSX_PRAGMA.exec(text)?.[1] ?? CONFIGURED_JSX}/jsx-runtime`];
  return [...new Set([...specifiers, ...references, ...jsx])];
}

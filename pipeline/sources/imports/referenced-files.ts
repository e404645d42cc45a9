import { unescape } from "node:querystring";
import type { ImportFile } from "../../../schemas/imports.ts";

/** A `$ref` that names another file, in JSON or YAML. */
const REFERENCE = /\$ref["']?\s{0,80}:\s{0,200}(?:"([^"#\n]+)|'([^'#\n]+)|([^\s"'#,}][^\n#,}]*))/g;
const MAX_FILES = 10_000;

/** The files that a document refers to, as it writes them. It does not parse, so a comment may add one. */
export function referencesIn(file: ImportFile): string[] {
  try {
    const written = Array.from(file.text().matchAll(REFERENCE), (match) => match[1] ?? match[2] ?? match[3] ?? "");
    return [...new Set(written)].map((path) => unescape(path.trim().replaceAll("\\/", "/")));
  } catch {
    // Its reader says what is wrong with it.
    return [];
  }
}

/** The document, and the files that it refers to at any depth. */
export function referencedFiles(document: ImportFile): ImportFile[] {
  const found = new Map([[document.name, document]]);
  for (const file of found.values()) {
    for (const other of referencesIn(file).flatMap((path) => file.beside(path) ?? [])) {
      if (!found.has(other.name) && found.size < MAX_FILES) found.set(other.name, other);
    }
  }
  return [...found.values()];
}

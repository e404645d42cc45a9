import type { FileRow } from "../../schemas/tables.ts";
import { isNativeLanguage } from "../../schemas/vocabulary.ts";

/** The entry points of code that only an import describes are not known, so nothing says that it is dead. */
export function hasKnownRoots(file: Pick<FileRow, "language" | "imported_from" | "lines">): boolean {
  const { language, imported_from, lines } = file;
  return imported_from === null || (imported_from === "scip" && isNativeLanguage(language) && lines > 0);
}

import type { Diagnostic, FileKey } from "../../../../../schemas/estate.ts";

/** Markup that makes its parser throw costs that file alone. */
export function markupFailure(file: FileKey, error: unknown): Diagnostic {
  const cause = error instanceof Error ? error.message : String(error);
  return { file, line: null, code: "extractor_failed", message: `This file's markup could not be analysed: ${cause}` };
}

import { statSync } from "node:fs";
import { join } from "node:path";
import { isScriptLanguage } from "../../schemas/vocabulary.ts";
import { fileKind } from "../sources/file-kind.ts";
import { roleByPath } from "../sources/file-role.ts";
import { factsFolder } from "../sources/open-fact-cache.ts";
import type { EstateRequest } from "../sources/read-estate.ts";
import { startCompilerEarly } from "../stages/extract/start-thread.ts";

/** Starts the compiler if a script is newer than the last extraction. A wrong guess costs time, and changes no result. */
export function expectScripts(cacheFolder: string): EstateRequest["onListed"] {
  return ({ folder }, files) => {
    const extracted = modifiedAt(factsFolder(cacheFolder));
    if (files.some(({ path }) => isScript(path) && modifiedAt(join(folder, path)) > extracted)) startCompilerEarly();
  };
}

function isScript(path: string): boolean {
  const kind = fileKind(path);
  return kind?.kind === "source" && isScriptLanguage(kind.language) && roleByPath(path) === undefined;
}

function modifiedAt(path: string): number {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return -Infinity;
  }
}

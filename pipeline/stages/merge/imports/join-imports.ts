import type { Estate } from "../../../../schemas/estate.ts";
import type { ImportReaders } from "../../../../schemas/import-readers.ts";
import type { ImportRow } from "../../../../schemas/imports.ts";
import { isNativeLanguage } from "../../../../schemas/vocabulary.ts";
import { failedRow, importRows, thrownRow } from "../../../sources/imports/import-rows.ts";
import { IMPORTERS, type Joinable } from "./importers.ts";

/** Joins one import after the other. One that fails leaves the estate as it was, and a row that says why. */
export async function joinImports(
  native: Joinable,
  readers: ImportReaders,
): Promise<Joinable & { readonly rows: readonly ImportRow[] }> {
  const rows = (native.estate.missingImports ?? []).map(failedRow);
  let current = native;
  for (const file of native.estate.imports) {
    try {
      // oxlint-disable-next-line no-await-in-loop -- Each builds on the one before.
      const joined = await IMPORTERS[file.kind]?.(current, file, readers);
      if (!joined) continue;
      current = { estate: joined.estate, bound: joined.bound };
      rows.push(...importRows(file, joined.counts));
    } catch (error) {
      rows.push(thrownRow(file, error));
    }
  }
  return { estate: withoutUndescribed(current), bound: current.bound, rows };
}

/** Source in other languages is read for the imports' sake, so what none of them describes is skipped after all. */
function withoutUndescribed({ estate, bound }: Joinable): Estate {
  if (estate.imports.length === 0) return estate;
  const described = new Set(bound.files.map(({ file }) => file));
  const skipped = estate.skipped.filter(({ repo, path }) => !described.has(`${repo}/${path}`));
  const files = estate.files.filter(({ key, repo, path, language }) => {
    if (language === null || isNativeLanguage(language) || described.has(key)) return true;
    skipped.push({ repo, path, language, reason: "in no import" });
    return false;
  });
  return { ...estate, files, skipped };
}

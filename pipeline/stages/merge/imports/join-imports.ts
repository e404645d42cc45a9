import type { ImportRow } from "../../../../schemas/imports.ts";
import { failedRow, importRows, thrownRow } from "../../../sources/imports/import-rows.ts";
import { IMPORTERS, type Joinable } from "./importers.ts";

/** Joins one import after the other. One that fails leaves the estate as it was, and a row that says why. */
export async function joinImports(native: Joinable): Promise<Joinable & { readonly rows: readonly ImportRow[] }> {
  const rows = (native.estate.missingImports ?? []).map(failedRow);
  let current = native;
  for (const file of native.estate.imports) {
    try {
      // oxlint-disable-next-line no-await-in-loop -- Each builds on the one before.
      const joined = await IMPORTERS[file.kind]?.(current, file);
      if (!joined) continue;
      current = { estate: joined.estate, bound: joined.bound };
      rows.push(...importRows(file, joined.counts));
    } catch (error) {
      rows.push(thrownRow(file, error));
    }
  }
  return { ...current, rows };
}

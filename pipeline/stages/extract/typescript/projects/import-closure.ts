import type { FileKey } from "../../../../../schemas/estate.ts";
import { compareText } from "../../../../text/compare-text.ts";
import type { ScriptSource } from "../script-job.ts";

/** Some files and all that they import, at any depth, in order of key. */
export function importClosure(start: readonly FileKey[], sources: ReadonlyMap<FileKey, ScriptSource>): ScriptSource[] {
  const reached = new Set(start);
  for (const key of reached) for (const [, file] of sources.get(key)?.imports ?? []) reached.add(file);
  return [...reached].sort(compareText).flatMap((key) => sources.get(key) ?? []);
}

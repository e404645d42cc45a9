// Where throughline's own files are. Paths start at the package, because the bundler moves code between folders.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export const PACKAGE = dirname(createRequire(import.meta.url).resolve("throughline/package.json"));
export const RUNS_FROM_SOURCE = import.meta.url.endsWith(".ts");

/** A module that a thread or process starts from, by its path under `pipeline` without the extension. */
export function entryModule(path: string): URL {
  return pathToFileURL(join(PACKAGE, RUNS_FROM_SOURCE ? `pipeline/${path}.ts` : `dist/pipeline/${path}.js`));
}

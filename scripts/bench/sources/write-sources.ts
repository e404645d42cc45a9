import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CONFIG_FILE } from "../../../schemas/config.ts";
import { apiSources } from "./api-sources.ts";
import { databaseSources } from "./database-sources.ts";
import { design } from "./design.ts";
import { webSources } from "./web-sources.ts";

/** Writes three repositories and their configuration, about 1,000 files for each unit of size. Returns the count. */
export function writeSources(folder: string, size: number, seed: number): number {
  const areas = design(size, seed);
  const files = Object.entries({
    [CONFIG_FILE]: JSON.stringify({ repos: ["api", "database", "web"] }),
    ...apiSources(areas),
    ...databaseSources(areas),
    ...webSources(areas),
  });
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return files.length;
}

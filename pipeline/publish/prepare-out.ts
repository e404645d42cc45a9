import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { CACHE_FOLDERS } from "../reuse/cache-folders.ts";
import { isInside } from "../sources/is-inside.ts";
import type { EstateRequest } from "../sources/read-estate.ts";
import { messageOf } from "../text/message-of.ts";

/** Makes the folders that a build writes to, and refuses any whose contents would be mixed with source. */
export function prepareOut({ repos, outFolder, cacheFolder }: EstateRequest): void {
  for (const [flag, folder, written] of [
    ["--out", outFolder, ["site", "snapshots"]],
    ["--cache", cacheFolder, CACHE_FOLDERS],
  ] as const) {
    const real = makeFolder(folder, flag);
    for (const repo of repos) {
      if (repo.kind !== "folder") continue;
      if (repo.folder !== real && !written.some((name) => isInside(join(real, name), repo.folder))) continue;
      throw new UserError(
        `Writing to ${folder} would mix output with the repository "${repo.name}".`,
        `Give \`${flag}\` a folder of its own, such as ${join(folder, flag === "--out" ? "output" : "cache")}.`,
      );
    }
  }
}

/** Returns its real path. `flag` is the one that named it. */
export function makeFolder(folder: string, flag: string): string {
  try {
    const isNew = !existsSync(folder);
    mkdirSync(folder, { recursive: true });
    // The default lies in the working folder, which is often a repository.
    if (isNew) writeFileSync(join(folder, ".gitignore"), "*\n");
    return realpathSync(folder);
  } catch (error) {
    throw new UserError(
      `Cannot write to ${folder}: ${messageOf(error)}`,
      `Give \`${flag}\` a folder that you can write to.`,
    );
  }
}

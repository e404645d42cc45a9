import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { PACKAGE } from "../sources/own-files.ts";

export const SHELL = join(PACKAGE, "dist", "site");
export const SINGLE_FILE_PARTS = join(PACKAGE, "dist", "single-file");

export function requirePackaged(folder: string, file: string): void {
  if (existsSync(join(folder, file))) return;
  throw new UserError(
    `The site's pages are missing from ${folder}.`,
    "In a checkout of throughline, run `npm run build`; otherwise reinstall it. `--graph-only` builds without a site.",
  );
}

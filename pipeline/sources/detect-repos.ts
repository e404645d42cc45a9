import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** What a folder stands for when no repository is named: the git checkouts directly in it, or else itself. */
export function detectRepos(folder: string): string[] {
  if (existsSync(join(folder, ".git"))) return ["."];
  const checkouts = readdirSync(folder).filter(
    (name) => !name.startsWith(".") && existsSync(join(folder, name, ".git")),
  );
  return checkouts.length > 0 ? checkouts.toSorted() : ["."];
}

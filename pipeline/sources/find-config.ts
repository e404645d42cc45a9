import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Config, CONFIG_FILE } from "../../schemas/config.ts";
import { readConfig } from "./read-config.ts";

export interface FoundConfig {
  readonly config: Config;
  /** Where the file is, or would be. */
  readonly file: string;
  /** What its relative paths start from. */
  readonly home: string;
}

/** The file that was given, else the working folder's, else no settings. */
export function findConfig(given: string | undefined): FoundConfig {
  const name = given ?? (existsSync(CONFIG_FILE) ? CONFIG_FILE : undefined);
  const file = resolve(name ?? CONFIG_FILE);
  return { config: name === undefined ? {} : readConfig(name), file, home: dirname(file) };
}

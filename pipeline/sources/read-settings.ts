import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { isJsonTooDeep, MAX_JSON_DEPTH } from "../text/parse-json.ts";
import { decodeText } from "./decode-text.ts";
import { foldersUp } from "./find-slices-files.ts";
import { isInside } from "./is-inside.ts";

/** The text of a JSON file of ours that people edit, and that a pull request may have replaced with anything. */
export function readSettings(file: string, what: string, megabytes: number, fix: string): string {
  const refusal = (cause: string): UserError => new UserError(`${file} ${cause}.`, fix);
  let bytes: Buffer;
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw refusal("is not a plain file");
    if (leavesRepository(file)) throw refusal("is a link that leads out of its repository");
    if (stats.size > megabytes * 2 ** 20) throw refusal(`is larger than ${megabytes} MB`);
    bytes = readFileSync(file);
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`Cannot read the ${what} ${file}.`, fix);
  }
  const text = decodeText(bytes);
  if (text === undefined) throw refusal("holds binary data");
  if (isJsonTooDeep(text)) throw refusal(`is nested more than ${MAX_JSON_DEPTH} levels deep`);
  return text;
}

function leavesRepository(file: string): boolean {
  const top = foldersUp(realpathSync(dirname(resolve(file)))).find((folder) => existsSync(join(folder, ".git")));
  return top !== undefined && !isInside(top, realpathSync(file));
}

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { z } from "zod";
import { SITE_NEXT, SITE_PREVIOUS, SPARE_LATEST, STAGING } from "../../schemas/out-folder.ts";
import { UserError } from "../../schemas/user-error.ts";
import { CACHE_FOLDERS } from "../reuse/cache-folders.ts";
import { isInside } from "../sources/is-inside.ts";
import { STATE_FOLDER } from "./read-state.ts";
import { tokensFile } from "./tokens.ts";

/** Only this much of `latest.json` is read, so that one of another version still leads to the tokens. */
const NamesState = z.object({ run: z.object({ state: z.string() }) });
const REPLACED_IN_OUT = ["site", "snapshots", ".lock", STAGING, SITE_NEXT, SITE_PREVIOUS];

/** The folder that was given, else the one that `latest.json` names, else `state` under `out`. It makes none. */
export async function locateState(out: string, given: string | undefined): Promise<string> {
  const usual = resolve(out, STATE_FOLDER);
  const folder =
    given === undefined
      ? resolve(out, (await namedState(out, "latest.json")) ?? (await namedState(out, SPARE_LATEST)) ?? usual)
      : resolve(given);
  requireLasting(folder, out, join(out, "cache"));
  // Otherwise one build with `--state` would leave the tokens behind, and the next server would let everyone in.
  if (given === undefined && existsSync(tokensFile(usual)) && !existsSync(tokensFile(folder))) {
    throw new UserError(
      `There are tokens in ${usual}, but a build has since made ${folder} the state folder.`,
      "Move the folder `tokens` there, or name the state folder with `--state`.",
    );
  }
  return folder;
}

/** Refuses a state folder that a build would delete, or publish with the site. */
export function requireLasting(stateFolder: string, outFolder: string, cacheFolder: string): void {
  const replaced = [
    ...REPLACED_IN_OUT.map((name) => join(outFolder, name)),
    ...CACHE_FOLDERS.map((name) => join(cacheFolder, name)),
  ].find((folder) => isInside(folder, stateFolder));
  if (replaced === undefined) return;
  throw new UserError(
    `The state folder must last, and builds replace what is in ${replaced}.`,
    `Give \`--state\` another folder, such as ${join(outFolder, STATE_FOLDER)}.`,
  );
}

async function namedState(out: string, record: string): Promise<string | undefined> {
  try {
    return NamesState.parse(JSON.parse(await readFile(join(out, record), "utf8"))).run.state;
  } catch {
    return undefined;
  }
}

import { mkdirSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { UserError } from "../../schemas/user-error.ts";
import { isInside } from "../sources/is-inside.ts";
import { messageOf } from "../text/message-of.ts";

interface Folders {
  readonly outFolder: string;
  readonly cacheFolder: string;
  readonly stateFolder: string;
}

/** Makes the state folder, and returns how the run record names it, so that a copied output folder finds its own. */
export function prepareState({ outFolder, cacheFolder, stateFolder }: Folders): string {
  const replaced = [
    ...["site", "snapshots", ".staging", ".lock", ".site-next", ".site-previous"].map((name) => join(outFolder, name)),
    ...["facts", "repos"].map((name) => join(cacheFolder, name)),
  ].find((folder) => isInside(folder, stateFolder));
  if (replaced !== undefined) {
    throw new UserError(
      `The state folder must last, and builds replace what is in ${replaced}.`,
      `Give \`--state\` another folder, such as ${join(outFolder, "state")}.`,
    );
  }
  try {
    // Unlike the output folder it gets no .gitignore: a branch is a good place to keep it.
    mkdirSync(stateFolder, { recursive: true });
  } catch (error) {
    throw new UserError(
      `Cannot write to ${stateFolder}: ${messageOf(error)}`,
      "Give `--state` a folder that you can write to.",
    );
  }
  const [out, state] = [realpathSync(outFolder), realpathSync(stateFolder)];
  return isInside(out, state) ? relative(out, state).split(sep).join("/") : state;
}

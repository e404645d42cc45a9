import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Baseline, BASELINE_FILE, BASELINE_VERSION } from "../../schemas/baseline.ts";
import { UserError } from "../../schemas/user-error.ts";
import { parseJson } from "../text/parse-json.ts";
import { readSettings } from "./read-settings.ts";

const MAX_MEGABYTES = 64;

/** The baseline in the configuration's folder; an empty one where there is no file. */
export function readBaseline(folder: string): Baseline {
  const file = join(folder, BASELINE_FILE);
  if (!existsSync(file)) return { version: BASELINE_VERSION, accepted: [], dismissed: [] };
  const content = parseJson(readSettings(file, "baseline", MAX_MEGABYTES, "Restore it from git."));
  if (content === undefined) {
    throw new UserError(`${file} is not valid JSON.`, "Look for a merge conflict in it, or restore it from git.");
  }
  const version = z.object({ version: z.number() }).safeParse(content).data?.version ?? BASELINE_VERSION;
  if (version > BASELINE_VERSION) {
    throw new UserError(
      `${file} is in format ${version}, and this throughline reads format ${BASELINE_VERSION}.`,
      "Upgrade throughline.",
    );
  }
  const { data, error } = Baseline.safeParse(content);
  if (data) return data;
  const place = z.core.toDotPath(error.issues[0]?.path ?? []);
  throw new UserError(
    `${file}: ${place && `"${place}": `}${error.issues[0]?.message}.`,
    "Correct the file. docs/findings.md in the throughline package describes it.",
  );
}

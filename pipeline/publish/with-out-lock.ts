import { existsSync } from "node:fs";
import { join } from "node:path";
import { SINGLE_FILE_NEXT, SITE_NEXT, SITE_PREVIOUS, STAGING } from "../../schemas/out-folder.ts";
import { SITE_DATA } from "../../schemas/site.ts";
import { renamePatiently } from "../state/rename-patiently.ts";
import { withRunLock } from "../state/run-lock.ts";
import { discard } from "./discard.ts";
import { refuseNewer } from "./refuse-newer.ts";

/** Runs `work` as the only writer of an output folder, after clearing up behind one that was killed. */
export function withOutLock<Result>(outFolder: string, work: () => Promise<Result>): Promise<Result> {
  return withRunLock(outFolder, async () => {
    await refuseNewer(join(outFolder, "latest.json"));
    const [site, previous] = [join(outFolder, "site"), join(outFolder, SITE_PREVIOUS)];
    if (existsSync(join(previous, SITE_DATA)) && !existsSync(site)) await renamePatiently(previous, site);
    for (const name of [STAGING, SITE_NEXT, SITE_PREVIOUS, SINGLE_FILE_NEXT]) await discard(join(outFolder, name));
    return work();
  });
}

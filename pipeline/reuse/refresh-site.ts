import { join } from "node:path";
import type { Estate } from "../../schemas/estate.ts";
import type { RunLog } from "../publish/run-log.ts";
import type { EstateRequest } from "../sources/read-estate.ts";
import { digestFolder, digestSiteInputs } from "./digest-site.ts";

/** What a site was made from, and what was written. */
export interface SiteDigests {
  readonly inputs: string;
  readonly files: string | null;
}

/** Records the trend and writes the site, unless both are as they were after `last`, and would come out the same. */
export async function refreshSite(
  request: EstateRequest,
  estate: Estate,
  digest: string,
  log: RunLog,
  last?: SiteDigests,
): Promise<SiteDigests> {
  const { outFolder } = request;
  const site = join(outFolder, "site");
  const isCurrent =
    last?.files &&
    last.inputs === (await digestSiteInputs(outFolder, estate)) &&
    last.files === (await digestFolder(site));
  if (isCurrent) return last;

  const { recordLearning } = await import("../learning/record-learning.ts");
  const { writeSite } = await import("../publish/write-site.ts");
  await log.required("trend", () => recordLearning(request));
  // After the trend, which is part of the state, and before the site, so that a change meanwhile shows next time.
  const inputs = await digestSiteInputs(outFolder, estate);
  await log.required("site", () => writeSite(outFolder, digest));
  return { inputs, files: await digestFolder(site) };
}

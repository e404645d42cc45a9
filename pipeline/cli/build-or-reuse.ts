import { join } from "node:path";
import type { Latest } from "../../schemas/manifest.ts";
import { pointAt } from "../publish/publish.ts";
import type { Progress } from "../publish/run-log.ts";
import { digestInputs } from "../reuse/digest-inputs.ts";
import { expectScripts } from "../reuse/expect-scripts.ts";
import { isWhole } from "../reuse/is-whole.ts";
import { openStore } from "../reuse/open-store.ts";
import { refreshSite, type SiteDigests } from "../reuse/refresh-site.ts";
import type { RunRequest } from "../run.ts";
import { withEstate } from "../with-estate.ts";
import { accountOf, type BuildAccount } from "./summarise-build.ts";

/** What the cache holds of a build, by the digest of its inputs. That covers the code, and so the shape. */
interface KeptBuild {
  readonly account: BuildAccount;
  readonly site?: SiteDigests;
}

const KEPT_BUILDS = 32;

/** One build, from repositories to a snapshot and its site. No stage runs where the output folder still has the whole snapshot of the same inputs. */
export function buildOrReuse(request: RunRequest, progress: Progress, state?: string): Promise<BuildAccount> {
  const { outFolder, cacheFolder, graphOnly } = request;
  const builds = openStore(join(cacheFolder, "builds"), KEPT_BUILDS);
  const onListed = request.bundles ? undefined : expectScripts(cacheFolder);

  return withEstate({ ...request, onListed }, progress, async (estate, log) => {
    const digests = await digestInputs(request, estate);
    const record = (): Latest["run"] => ({ ...log.record(estate), ...digests, state });
    const kept: KeptBuild | null = JSON.parse((await builds.get(digests.inputs))?.toString() ?? "null");

    let account: BuildAccount;
    if (kept && isWhole(outFolder, kept.account.snapshot)) {
      account = { ...kept.account, jobs: { ...kept.account.jobs, cached: kept.account.jobs.total } };
      await log.required("unchanged", () => pointAt(outFolder, account.snapshot, record()));
    } else {
      const { buildSnapshot } = await import("../run.ts");
      account = accountOf(await buildSnapshot(estate, request, log, progress, record), graphOnly);
    }
    const site = graphOnly ? undefined : await refreshSite(request, estate, account.snapshot, log, kept?.site);

    // What degraded it, such as too little memory, may have passed by the next run.
    if (!account.degraded) {
      await builds.put(digests.inputs, [Buffer.from(JSON.stringify({ account, site } satisfies KeptBuild))]);
    }
    return account;
  });
}

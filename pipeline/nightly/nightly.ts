import { join } from "node:path";
import { NIGHTLY_FORMAT, type NightlyReport } from "../../schemas/answers/nightly.ts";
import { NIGHTLY_DEFAULTS } from "../../schemas/config/nightly.ts";
import type { Latest } from "../../schemas/manifest.ts";
import { STATE_FORMAT, TrendPoint } from "../../schemas/state.ts";
import { UserError } from "../../schemas/user-error.ts";
import { recordLearning } from "../learning/record-learning.ts";
import { withBuildLock } from "../publish/build-lock.ts";
import { prepareOut } from "../publish/prepare-out.ts";
import { pointAt } from "../publish/publish.ts";
import { readLatest } from "../publish/read-latest.ts";
import { replaceJson } from "../state/replace-json.ts";
import { type Progress, startRunLog } from "../publish/run-log.ts";
import { writeSite } from "../publish/write-site.ts";
import { compareSnapshots } from "../query/diff/compare-snapshots.ts";
import { missingFrom } from "../query/missing-from.ts";
import { digestInputs } from "../reuse/digest-inputs.ts";
import { buildSnapshot, type RunRequest } from "../run.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { FETCHES_FILE, readFetches, readPoints, TREND_FILE } from "../state/read-state.ts";
import { fetchEstate } from "./fetch-estate.ts";
import { holdSnapshot } from "./hold-snapshot.ts";
import { measureSnapshot } from "./measure-snapshot.ts";
import { prepareState } from "./prepare-state.ts";

export interface NightlyRequest extends RunRequest {
  readonly stateFolder: string;
  readonly keep: number;
}

/** One nightly run. After `stop` it publishes nothing, unless it has begun to write; then it runs to its end. */
export async function nightly(request: NightlyRequest, progress: Progress, stop?: AbortSignal): Promise<NightlyReport> {
  const { outFolder, stateFolder, config, keep } = request;
  const log = startRunLog(stoppable(progress, stop));
  const { required: step } = startRunLog(progress);
  prepareOut(request);
  const state = prepareState(request);

  const work = async (): Promise<NightlyReport> => {
    const now = new Date().toISOString();
    const [points, earlier, latest] = await Promise.all([
      readPoints(stateFolder),
      readFetches(stateFolder),
      readLatest(outFolder),
    ]);
    const { estate, repos } = await log.required("fetch", () => fetchEstate(request, earlier, now));
    // A signal to the process group ends git too, which says nothing about the repository.
    stop?.throwIfAborted();
    const fetches = repos.map(({ repo, commit, fetchedAt }) => ({ repo, commit, fetchedAt }));
    await replaceJson(join(stateFolder, FETCHES_FILE), { format: STATE_FORMAT, fetches });

    const published = latest && (await holdSnapshot(outFolder, latest.digest, Boolean(latest.run.withheld?.length)));
    // A build by hand, or a run that was killed before its report, must not swallow a change.
    const recorded = points.at(-1)?.snapshot;
    const base = (recorded && recorded !== published?.digest && (await holdSnapshot(outFolder, recorded))) || published;

    const digests = await digestInputs(request, estate);
    const freshness = {
      maxAgeDays: config.nightly?.maxAgeDays ?? NIGHTLY_DEFAULTS.maxAgeDays,
      repos: repos.map(({ repo, fetchedAt, stale }) => ({ repo, fetchedAt, stale })),
    };
    const record = (): Latest["run"] => ({ ...log.record(estate), ...digests, keep, state, freshness });
    // What degraded a snapshot, such as too little memory, may have passed.
    const same =
      published && latest.run.inputs === digests.inputs && missingFrom(published).length === 0 ? published : undefined;
    if (same) await pointAt(outFolder, same.digest, record());
    const head = same ?? (await holdBuilt(outFolder, await buildSnapshot(estate, request, log, progress, record)));

    const change = await step("compare", () => changeSince(base, recorded ?? latest?.digest, head));
    if (recorded !== head.digest) {
      points.push(await step("measure", () => measureSnapshot(head, now)));
      await replaceJson(join(stateFolder, TREND_FILE), { format: STATE_FORMAT, points });
    }
    if (!request.graphOnly) await step("trend", () => recordLearning(request));
    // Last, because the site shows the trend.
    if (!request.graphOnly) await step("site", () => writeSite(outFolder, head.digest));
    return {
      format: NIGHTLY_FORMAT,
      snapshot: head.digest,
      built: !same,
      missing: missingFrom(head),
      repos,
      trend: points.slice(-2).map((point) => TrendPoint.parse(point)),
      ...change,
    };
  };
  return withBuildLock(request, progress, work, stop);
}

function stoppable(progress: Progress, stop: AbortSignal | undefined): Progress {
  return {
    ...progress,
    started(step) {
      stop?.throwIfAborted();
      progress.started(step);
    },
  };
}

async function holdBuilt(outFolder: string, { digest }: { readonly digest: string }): Promise<Snapshot> {
  const snapshot = await holdSnapshot(outFolder, digest);
  if (snapshot) return snapshot;
  throw new UserError(`The new snapshot in ${outFolder} cannot be read back.`, "Check the disk, and run again.");
}

/** `last` names the last run's snapshot, which `base` is unless it is gone. */
async function changeSince(
  base: Snapshot | undefined,
  last: string | undefined,
  head: Snapshot,
): Promise<Pick<NightlyReport, "previous" | "diff" | "notes">> {
  const previous = last ?? null;
  if (last === undefined || last === head.digest) return { previous, diff: null, notes: [] };
  const gone = `The last run's snapshot, ${last.slice(0, 12)}, is no longer whole in the output folder`;
  if (!base || base.digest === head.digest)
    return { previous, diff: null, notes: [`${gone}, so the change is unknown.`] };
  const notes = base.digest === last ? [] : [`${gone}; the comparison is with the one that was published there.`];
  try {
    return { previous, diff: await compareSnapshots(base, head), notes };
  } catch (error) {
    // After an upgrade the old snapshot may lack a table. The new one is published all the same.
    if (!(error instanceof UserError)) throw error;
    return { previous, diff: null, notes: [`The change is unknown. ${error.message}`] };
  }
}

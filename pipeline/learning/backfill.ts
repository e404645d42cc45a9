import { type Backfill, type LearningSnapshot, TrendView } from "../../schemas/learning-trend.ts";
import { UserError } from "../../schemas/user-error.ts";
import { withClonesLock } from "../publish/build-lock.ts";
import { prepareOut } from "../publish/prepare-out.ts";
import { type Progress, startRunLog } from "../publish/run-log.ts";
import { snapshotInMemory } from "../publish/snapshot-in-memory.ts";
import { missingFrom } from "../query/missing-from.ts";
import { analyse, type RunRequest } from "../run.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { cloneRepo } from "../sources/clone-repo.ts";
import { inspectRepo } from "../sources/inspect-repo.ts";
import { type Checkout, estateOfCheckouts, openCheckout, requireSource } from "../sources/read-estate.ts";
import { write } from "../stages/write/write.ts";
import { journalHost } from "../state/journal-host.ts";
import { changeLearningTrend, readLearningTrend } from "../state/learning-trend.ts";
import { calendarOf, DAY, dayAt, isRecorded, sundaysUpTo, withSnapshot } from "./calendar.ts";
import { commitOn, firstParentLine, type Line } from "./commit-on.ts";
import { measureLearning } from "./measure-learning.ts";

interface BackfillRequest extends Omit<RunRequest, "graphOnly"> {
  readonly stateFolder: string;
  readonly weeks: number;
  /** The last week ends on or before this day. */
  readonly until?: string;
}

type Week = Backfill["weeks"][number];

interface Past {
  readonly name: string;
  readonly folder: string;
  readonly url?: string;
  readonly line: Line;
}

/** Records past weeks from git's objects, newest first. Each is saved when it is done, so a second run goes on. */
export async function backfill(request: BackfillRequest, progress: Progress): Promise<Backfill> {
  const { stateFolder, config } = request;
  const calendar = calendarOf(config);
  prepareOut(request);
  const repos = await withClonesLock(request, progress, () => readPasts(request));
  const newest = Math.max(...repos.flatMap(({ line }) => line.commits[0]?.time ?? []));
  if (newest === -Infinity) {
    throw new UserError("None of the repositories has git history.", "Give git checkouts, cloned in full.");
  }
  // The week of the newest commit is the one that a build measures.
  const last = Math.min(request.until === undefined ? newest - DAY : Date.parse(request.until), Date.now() - DAY);

  const weeks: Week[] = [];
  for (const date of sundaysUpTo(dayAt(last), request.weeks)) {
    const views = await Promise.all(TrendView.options.map((by) => readLearningTrend(stateFolder, by)));
    const isTooOld = (recorded: readonly LearningSnapshot[]): boolean =>
      recorded.filter((it) => it.date > date).length >= calendar.keep;
    if (views.every((recorded) => isRecorded(recorded, date, calendar))) {
      weeks.push({ date, outcome: "kept", notes: [] });
    } else if (views.every(isTooOld)) {
      weeks.push({
        date,
        outcome: "skipped",
        notes: [`It is older than the ${calendar.keep} snapshots that are kept.`],
      });
    } else {
      weeks.push(await recordWeek(date, repos, request, progress));
    }
  }
  return { weeks: weeks.toReversed() };
}

function readPasts({ repos, cacheFolder }: BackfillRequest): Promise<Past[]> {
  return Promise.all(
    repos.map(async (repo) => {
      const folder = repo.kind === "folder" ? repo.folder : await cloneRepo(repo.url, repo.ref, cacheFolder);
      const line = await firstParentLine(folder, (await inspectRepo(folder)).commit);
      return { name: repo.name, folder, url: repo.kind === "url" ? repo.url : undefined, line };
    }),
  );
}

async function recordWeek(
  date: string,
  repos: readonly Past[],
  request: BackfillRequest,
  progress: Progress,
): Promise<Week> {
  const states = repos.map((repo) => ({ repo, ...commitOn(repo.line, date) }));
  const present = states.flatMap((it) => ("commit" in it ? [it] : []));
  const notes = states.flatMap((it) => ("lack" in it ? [`${it.repo.name} ${it.lack}, and is left out.`] : []));
  if (present.length === 0) return { date, outcome: "failed", notes };
  try {
    const open = (): Promise<Checkout[]> => Promise.all(present.map(({ repo, commit }) => openCheckout(repo, commit)));
    const snapshot = await startRunLog(progress).required(date, () => snapshotOf(open, request, progress));
    const { journal: whole, synonyms } = journalHost(request.stateFolder);
    const journal: typeof whole = async () => (await whole()).filter(({ at }) => dayAt(Date.parse(at)) <= date);
    const measured = await measureLearning({ snapshot, journal, synonyms }, date, "backfill");
    await changeLearningTrend(request.stateFolder, (recorded, by) =>
      withSnapshot(recorded, measured[by], calendarOf(request.config)),
    );
    const missing = missingFrom(snapshot);
    return { date, outcome: missing.length > 0 ? "failed" : "recorded", notes: [...notes, ...missing] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { date, outcome: "failed", notes: [...notes, `${error.message} ${error.fix}`] };
  }
}

async function snapshotOf(
  open: () => Promise<Checkout[]>,
  request: BackfillRequest,
  progress: Progress,
): Promise<Snapshot> {
  // An import describes today, and no week before it.
  const estate = estateOfCheckouts(await withClonesLock(request, progress, open), request, { imports: [] });
  requireSource(estate);
  const quiet = { ...progress, started: () => {}, finished: () => {} };
  const log = startRunLog(quiet);
  const { tables } = await analyse(estate, { ...request, graphOnly: false, withoutMap: true }, log, quiet);
  return snapshotInMemory(log.facts(estate, request.config, tables), (folder) => write(tables, new Map(), folder));
}

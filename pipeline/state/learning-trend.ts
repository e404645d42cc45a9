import { join } from "node:path";
import {
  LEARNING_TREND_FORMAT,
  type LearningSnapshot,
  LearningTrendFile,
  TrendView,
} from "../../schemas/learning-trend.ts";
import { replaceGitignore, replaceJson } from "./replace-json.ts";
import { withRunLock } from "./run-lock.ts";
import { readState } from "./read-state.ts";

const FOLDER = "learning";
/** Two files, so that the one that names nobody can travel alone. */
export const LEARNING_FILES = { team: `${FOLDER}/teams.json`, developer: `${FOLDER}/developers.json` };

export async function readLearningTrend(stateFolder: string, by: TrendView): Promise<LearningSnapshot[]> {
  const file = join(stateFolder, LEARNING_FILES[by]);
  return (await readState(file, LearningTrendFile, LEARNING_TREND_FORMAT))?.snapshots ?? [];
}

/** Writers take turns, since a backfill may run beside a build. A file that cannot be read is never written over. */
export function changeLearningTrend(
  stateFolder: string,
  change: (recorded: readonly LearningSnapshot[], by: TrendView) => readonly LearningSnapshot[],
): Promise<void> {
  const folder = join(stateFolder, FOLDER);
  const write = async (): Promise<void> => {
    // The rest of the state folder may be kept in git.
    await replaceGitignore(folder, "*\n!teams.json\n");
    const outcomes = await Promise.allSettled(
      TrendView.options.map(async (by) => {
        const recorded = await readLearningTrend(stateFolder, by);
        const snapshots = change(recorded, by);
        if (snapshots === recorded) return;
        await replaceJson(join(stateFolder, LEARNING_FILES[by]), { format: LEARNING_TREND_FORMAT, snapshots });
      }),
    );
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  };
  return withRunLock(folder, write, () => {});
}

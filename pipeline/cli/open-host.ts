import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Host } from "../query/query.ts";
import { openLatest } from "../snapshot/open-latest.ts";
import { withFreshness } from "../snapshot/with-freshness.ts";
import { readPoints, STATE_FOLDER } from "../state/read-state.ts";
import { runSql } from "./run-sql.ts";

/** The snapshot published in an output folder, with all that Node can add to it. */
export async function openHost(out: string, now: () => number = Date.now): Promise<Required<Host>> {
  const { run, ...opened } = await openLatest(async (file) => readFile(path.join(out, file)), path.resolve(out));
  const snapshot = withFreshness(opened, run.freshness, now);
  const folder = path.resolve(out, "snapshots", snapshot.digest);
  return {
    snapshot,
    sql: async (statement, start, end) => runSql({ snapshot, folder, statement, start, end }),
    trend: async () => readPoints(path.resolve(out, run.state ?? STATE_FOLDER)),
  };
}

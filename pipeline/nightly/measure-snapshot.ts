import type { Subject } from "../../schemas/answers/coverage.ts";
import type { Figures } from "../../schemas/answers/sweep.ts";
import type { Measures, RecordedPoint } from "../../schemas/state.ts";
import { runQuery } from "../query/registry.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { readVersion } from "../sources/read-version.ts";

/** A point of the trend, from the queries that users run themselves. */
export async function measureSnapshot(snapshot: Snapshot, at: string): Promise<RecordedPoint> {
  const { repos, degraded } = await runQuery("coverage", { limit: 1 }, { snapshot });
  const audit = snapshot.manifest.rows.sources
    ? await runQuery("caller_recall_audit", { limit: 1 }, { snapshot })
    : undefined;

  const measures = (figures: Figures | undefined, tallies: typeof repos): Measures => {
    const sum = (subject: Subject): { found: number; total: number } => ({
      found: tallies.reduce((all, tally) => all + tally[subject].found, 0),
      total: tallies.reduce((all, tally) => all + tally[subject].total, 0),
    });
    return {
      recall: figures
        ? { symbols: figures.symbols, mean: figures.mean, perfect: figures.perfect, zero: figures.zero }
        : null,
      coverage: { requests: sum("requests"), data: sum("data"), routes: sum("routes"), procedures: sum("procedures") },
    };
  };
  return {
    at,
    snapshot: snapshot.digest,
    version: readVersion(),
    degraded,
    ...measures(audit, repos),
    repos: repos.map((tally) => ({
      repo: tally.repo,
      ...measures(
        audit?.repos.find(({ repo }) => repo === tally.repo),
        [tally],
      ),
    })),
  };
}

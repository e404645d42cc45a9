import type { TrendPoint } from "../../schemas/state.ts";
import type { Page } from "./page.ts";
import type { Host } from "./query.ts";

/** The newest recorded figures of the estate, or of one repository, oldest first. */
export async function readTrend({ trend }: Host, shown: Page, repo?: string): Promise<TrendPoint[]> {
  const points = ((await trend?.()) ?? []).flatMap(({ repos, ...point }) => {
    const measures = repo === undefined ? point : repos.find((it) => it.repo === repo);
    return measures ? [{ ...point, recall: measures.recall, coverage: measures.coverage }] : [];
  });
  return shown.few(points.toReversed()).toReversed();
}

import type { Freshness, StaleRepo } from "../../schemas/freshness.ts";
import type { Snapshot } from "./snapshot.ts";

const DAY = 24 * 60 * 60 * 1000;

/** Lets answers say which repositories are too old. The host's clock is read for each, since a host can run for weeks. */
export function withFreshness(snapshot: Snapshot, freshness: Freshness | undefined, now: () => number): Snapshot {
  return freshness ? { ...snapshot, staleRepos: () => pastMaxAge(freshness, now()) } : snapshot;
}

function pastMaxAge({ maxAgeDays, repos }: Freshness, now: number): StaleRepo[] {
  return repos.flatMap(({ repo, fetchedAt, stale }) => {
    const days = (now - Date.parse(fetchedAt)) / DAY;
    if (days <= maxAgeDays) return [];
    return [{ repo, fetchedAt, days: Math.floor(days), reason: stale ? "fetch_failed" : "not_refreshed" }];
  });
}

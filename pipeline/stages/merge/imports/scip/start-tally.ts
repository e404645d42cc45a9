import type { ImportCount } from "../../../../../schemas/imports.ts";

export type Count = (item: string, outcome: ImportCount["outcome"], reason: string | null, count?: number) => void;

export function startTally(): { count: Count; counts: () => ImportCount[] } {
  const rows = new Map<string, ImportCount>();
  return {
    count(item, outcome, reason, count = 1) {
      const key = `${item} ${outcome} ${reason}`;
      if (count > 0) rows.set(key, { item, outcome, reason, count: count + (rows.get(key)?.count ?? 0) });
    },
    counts: () => [...rows.values()],
  };
}

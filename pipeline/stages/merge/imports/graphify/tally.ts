import type { ImportCount } from "../../../../../schemas/imports.ts";

export interface Tally {
  add(item: string, outcome: ImportCount["outcome"], reason?: string, count?: number): void;
  counts(): ImportCount[];
}

export function startTally(): Tally {
  const rows = new Map<string, ImportCount>();
  return {
    add(item, outcome, reason, count = 1) {
      const key = `${item} ${outcome} ${reason}`;
      if (count > 0)
        rows.set(key, { item, outcome, reason: reason ?? null, count: count + (rows.get(key)?.count ?? 0) });
    },
    counts: () => [...rows.values()],
  };
}

import type { ImportAccount } from "../../schemas/answers/imports.ts";
import { FAILED_ITEM, type ImportRow } from "../../schemas/imports.ts";
import { groupBy } from "../graph/multimap.ts";
import { tally } from "./tally.ts";

export function importsByKind(rows: readonly ImportRow[]): Record<string, number> {
  return tally(importAccounts(rows).map(({ kind, error }) => (error === null ? kind : "failed")));
}

/** One for each imported file, in the order of the rows. */
export function importAccounts(rows: readonly ImportRow[]): ImportAccount[] {
  return [...groupBy(rows, ({ kind, repo, name }) => `${kind} ${repo}/${name}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ repo, kind, name }) => ({
      repo,
      kind,
      name,
      error: group.find(({ item }) => item === FAILED_ITEM)?.reason ?? null,
      counts: group
        .filter(({ item }) => item !== FAILED_ITEM)
        .map(({ item, outcome, reason, count }) => ({ item, outcome, reason, count })),
    })),
  );
}

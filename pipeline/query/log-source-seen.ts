import type { Emitted } from "../../schemas/answers/log-source.ts";
import type { EmittedFromRow } from "../../schemas/log-tables.ts";
import { remember } from "../snapshot/remember.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { loadSymbols } from "./load-symbols.ts";
import type { Page } from "./page.ts";

/** The `emitted_from` edges; null where no log was imported, which is not the same as none matching. */
export const loadEmitted = remember(async (snapshot: Snapshot): Promise<readonly EmittedFromRow[] | null> => {
  const { kind } = await snapshot.columns("imports", ["kind"]);
  return Array.from(kind).includes("logs") ? snapshot.rows("emitted_from") : null;
}, new WeakMap());

/** What the imported logs show of some symbols, the most frequent first. */
export async function seenInLogs(
  snapshot: Snapshot,
  shown: Page,
  inside: ReadonlySet<number>,
): Promise<{ emitted?: Emitted[]; totalEmitted?: number }> {
  const all = await loadEmitted(snapshot);
  if (!all) return {};
  const [symbols, { template }] = await Promise.all([
    loadSymbols(snapshot),
    snapshot.columns("log_statements", ["template"]),
  ]);
  const rows = all.filter(({ symbol }) => inside.has(symbol)).toSorted((a, b) => b.count - a.count);
  const emitted = shown.few(rows).map(({ file, line, statement, rule, confidence, count, last_seen: lastSeen }) =>
    Object.assign(symbols.place(file, line), {
      template: template[statement ?? -1] ?? null,
      rule,
      confidence,
      count,
      lastSeen,
    }),
  );
  return { emitted, totalEmitted: rows.length };
}

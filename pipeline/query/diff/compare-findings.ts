import type { Diff, DiffFinding } from "../../../schemas/answers/diff.ts";
import { FindingRule, Severity } from "../../../schemas/finding.ts";
import type { FindingRow } from "../../../schemas/tables.ts";
import { compareText } from "../../text/compare-text.ts";
import type { Side } from "./load-side.ts";
import type { Pairing } from "./pairing.ts";

/** The findings that only one side has. One that moved with its symbol is neither new nor resolved. */
export async function compareFindings({ base, head, toHead }: Pairing): Promise<Diff["findings"]> {
  const [before, after] = await Promise.all([base.snapshot.rows("findings"), head.snapshot.rows("findings")]);
  const without = (rows: readonly FindingRow[], others: readonly FindingRow[]): FindingRow[] => {
    const known = new Set(others.map(({ fingerprint }) => fingerprint));
    return rows.filter(({ fingerprint }) => !known.has(fingerprint));
  };
  const fresh = new Set(without(after, before));
  const bySubject = new Map<string, FindingRow[]>();
  for (const row of fresh) {
    const key = `${row.rule} ${row.symbol}`;
    bySubject.set(key, [...(bySubject.get(key) ?? []), row]);
  }
  const resolved = without(before, after).filter(({ rule, symbol, message }) => {
    const now = toHead.get(symbol);
    const isRenamed = now !== undefined && base.symbols.id[symbol] !== head.symbols.id[now];
    const rivals = bySubject.get(`${rule} ${now}`)?.filter((row) => fresh.has(row)) ?? [];
    const twin = rivals.find((row) => row.message === message) ?? (isRenamed ? rivals[0] : undefined);
    return !(twin && fresh.delete(twin));
  });
  return { new: listed(head, [...fresh]), resolved: listed(base, resolved) };
}

function listed({ symbols }: Side, rows: readonly FindingRow[]): DiffFinding[] {
  return rows
    .map(({ symbol, file, line, ...finding }) => ({
      ...symbols.node(symbol),
      ...finding,
      ...symbols.place(file, line),
    }))
    .toSorted(
      (a, b) =>
        Severity.options.indexOf(a.severity) - Severity.options.indexOf(b.severity) ||
        FindingRule.options.indexOf(a.rule) - FindingRule.options.indexOf(b.rule) ||
        compareText(a.id, b.id),
    );
}

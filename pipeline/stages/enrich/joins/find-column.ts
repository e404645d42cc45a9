import type { SymbolId } from "../../../../schemas/expression.ts";
import type { ColumnMention } from "../../../../schemas/sql-contracts.ts";
import type { SymbolTable } from "../code/code-symbol.ts";

interface Holder {
  readonly target: SymbolId;
  readonly found: boolean;
}

/**
 * The table or view that has a column, seen through each `SELECT *`. Where none has it, all that it was looked for in,
 * unless it may come from rows whose columns are not known.
 */
export function findColumn({ name, tables, open }: ColumnMention<SymbolId>, symbols: SymbolTable): Holder[] {
  const wanted = name.toLowerCase();
  const seen = new Set<SymbolId>();
  const lacking: Holder[] = [];
  const pending = tables.toReversed();
  for (let target = pending.pop(); target !== undefined; target = pending.pop()) {
    if (seen.has(target)) continue;
    seen.add(target);
    const { rows, members = [] } = symbols.get(target) ?? {};
    const names = rows?.names ?? members.map((column) => column.name.toLowerCase());
    if (names.includes(wanted)) return [{ target, found: true }];
    if (rows ? rows.open : names.length === 0) return [];
    if (names.length > 0) lacking.push({ target, found: false });
    pending.push(...(rows?.tables.toReversed() ?? []));
  }
  return open ? [] : lacking;
}

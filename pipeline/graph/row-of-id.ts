import type { SymbolRow } from "../../schemas/tables.ts";
import { firstWhere } from "./first-where.ts";

/** Symbols are sorted by id, so a few look-ups need no index. */
export function rowOfId(symbols: readonly SymbolRow[], id: string): number | undefined {
  const row = firstWhere(symbols.length, (at) => symbols[at]!.id >= id);
  return symbols[row]?.id === id ? row : undefined;
}

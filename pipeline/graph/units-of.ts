import type { SymbolRow } from "../../schemas/tables.ts";
import { isTypeKind } from "../../schemas/vocabulary.ts";
import { cell } from "./cell.ts";

/** By symbol, the piece that people speak of in an architecture: its nearest type, else its top-level declaration. */
export function unitsOf(symbols: readonly SymbolRow[]): Int32Array {
  const unitOf = ({ symbol, kind, parent }: SymbolRow): number => {
    if (parent === null || kind === "screen" || isTypeKind(kind)) return symbol;
    const owner = cell(symbols, parent);
    return owner.kind === "file" || owner.kind === "namespace" ? symbol : unitOf(owner);
  };
  return new Int32Array(symbols.map(unitOf));
}

import type { SymbolRow } from "../../schemas/tables.ts";

/**
 * For each symbol, the node that stands for it on the map: its own, else its nearest drawn ancestor's, else -1.
 * `drawn` lists the symbol of each node.
 */
export function mapHosts(symbols: readonly Pick<SymbolRow, "parent">[], drawn: ArrayLike<number>): Int32Array {
  const nodes = new Int32Array(symbols.length).fill(-1);
  for (let node = 0; node < drawn.length; node++) nodes[drawn[node]!] = node;
  return nodes.map((_, symbol) => {
    let at: number | null = symbol;
    while (at !== null && nodes[at] === -1) at = symbols[at]!.parent;
    return at === null ? -1 : nodes[at]!;
  });
}

import type { GapRow, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import type { RuleContext } from "./rule.ts";

/** The gaps that pass in the team's own code. One that several subclasses share is held by the member that has the text. */
export function ownGaps(
  { symbols, files, gaps, isOwn }: RuleContext,
  passes: (gap: GapRow) => boolean,
): { gap: GapRow; holder: SymbolRow }[] {
  const found = gaps.filter((gap) => passes(gap) && isOwn(gap.symbol) && cell(files, gap.file).role === "source");
  const writer = (symbol: number): number => cell(symbols, symbol).origin ?? symbol;
  return found.map((gap) => {
    const isShared = found.some(
      ({ name, symbol }) => name === gap.name && symbol !== gap.symbol && writer(symbol) === writer(gap.symbol),
    );
    return { gap, holder: cell(symbols, isShared ? writer(gap.symbol) : gap.symbol) };
  });
}

import { isTypeKind } from "../../../schemas/vocabulary.ts";
import { adjacency } from "../../graph/adjacency.ts";
import { cell } from "../../graph/cell.ts";
import type { Edit } from "./find-edits.ts";
import type { Side } from "./load-side.ts";
import { isEntry } from "./pair-symbols.ts";
import type { Pairing } from "./pairing.ts";

/**
 * A table of screens or routes also holds their guards and options, and no edge leads from them to it. An edit there
 * may concern any that it declares, unless a change to one of the file's own explains it.
 */
export async function withRegistered({ base, head }: Pairing, edits: readonly Edit[]): Promise<Edit[]> {
  const extents = await head.snapshot.columns("declarations", ["symbol", "file", "line", "start_line", "end_line"]);
  const { symbols } = head;
  const rowsOf = adjacency(extents.symbol, symbols.count);
  const entriesIn = adjacency(
    Array.from(extents.symbol, (symbol, row) => (isEntry(symbols.kind[symbol]) ? cell(extents.file, row) : null)),
    head.files.path.length,
  );
  const fileOfEntry = (side: Side, symbol: number | undefined): string[] =>
    symbol !== undefined && isEntry(side.symbols.kind[symbol]) ? [side.fileKey(cell(side.symbols.file, symbol))] : [];
  const explained = new Set(edits.flatMap(({ was, now }) => [...fileOfEntry(base, was), ...fileOfEntry(head, now)]));

  return edits.map((edit) => {
    if (edit.now === undefined || !edit.aspects.includes("code") || isTypeKind(cell(symbols.kind, edit.now)))
      return edit;
    const registered = Array.from(rowsOf(edit.now)).flatMap((row) => {
      const [file, start, end] = [cell(extents.file, row), cell(extents.start_line, row), cell(extents.end_line, row)];
      if (explained.has(head.fileKey(file))) return [];
      return Array.from(entriesIn(file))
        .filter((entry) => start <= cell(extents.line, entry) && cell(extents.line, entry) <= end)
        .map((entry) => cell(extents.symbol, entry));
    });
    return { ...edit, registered };
  });
}

import type { GapRow, Graph, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { ANY_NAME, scanNames } from "../../../text/scan-names.ts";
import type { SymbolTable } from "../code/code-symbol.ts";

export interface OpenName extends Pick<GapRow, "kind" | "name" | "symbol" | "file" | "line"> {
  /** A binder read it and took it for a library's, which it may well be. */
  readonly isDoubtful?: boolean;
}

/**
 * Names that cross into or out of what Graphify describes. They leave no gap: no binder reads such a file, and none
 * knows its symbols.
 */
export function importedMentions(
  { files, declarations }: Graph,
  table: SymbolTable,
  byName: ReadonlyMap<string, readonly SymbolRow[]>,
): OpenName[] {
  const isImported = ({ file }: { file: number }): boolean => cell(files, file).imported_from === "graphify";
  if (!files.some(isImported)) return [];
  const texts = new Map(table.files.map(({ source }) => [source.key, source.text]));
  const byFile = groupBy(declarations, ({ file }) => file);
  return files.flatMap(({ file, repo, path, language }) => {
    const isDoubtful = !isImported({ file });
    const isWanted = (name: string): boolean =>
      byName.get(name)?.every((it) => it.repo !== repo && (!isDoubtful || isImported(it))) ?? false;
    const mentions = scanNames(texts.get(`${repo}/${path}`) ?? "", language, ANY_NAME, isWanted);
    if (mentions.length === 0) return [];
    const innermostFirst = (byFile.get(file) ?? []).toSorted(
      (a, b) => b.start_line - a.start_line || a.end_line - b.end_line || b.symbol - a.symbol,
    );
    return mentions.flatMap(({ word: name, line, context }): OpenName[] => {
      const holder = innermostFirst.find(({ start_line, end_line }) => start_line <= line && line <= end_line);
      return holder && context === "code" ? [{ kind: "use", name, symbol: holder.symbol, file, line, isDoubtful }] : [];
    });
  });
}

import type { GapRow, Graph } from "../../../../schemas/tables.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { ANY_NAME, scanNames } from "../../../text/scan-names.ts";
import type { SymbolTable } from "../code/code-symbol.ts";

export type OpenName = Pick<GapRow, "kind" | "name" | "symbol" | "file" | "line">;

/** No binder reads a file that Graphify describes, so it has no gaps. The wanted names in its code stand in for them. */
export function importedMentions(
  { files, declarations }: Graph,
  table: SymbolTable,
  isWanted: (name: string, repo: string) => boolean,
): OpenName[] {
  const imported = files.filter(({ imported_from }) => imported_from === "graphify");
  if (imported.length === 0) return [];
  const texts = new Map(table.files.map(({ source }) => [source.key, source.text]));
  const byFile = groupBy(declarations, ({ file }) => file);
  return imported.flatMap(({ file, repo, path, language }) => {
    const mentions = scanNames(texts.get(`${repo}/${path}`) ?? "", language, ANY_NAME, (name) => isWanted(name, repo));
    const innermostFirst = (byFile.get(file) ?? []).toSorted(
      (a, b) => b.start_line - a.start_line || a.end_line - b.end_line || b.symbol - a.symbol,
    );
    return mentions.flatMap(({ word: name, line, context }): OpenName[] => {
      const holder = innermostFirst.find(({ start_line, end_line }) => start_line <= line && line <= end_line);
      return holder && context === "code" ? [{ kind: "use", name, symbol: holder.symbol, file, line }] : [];
    });
  });
}

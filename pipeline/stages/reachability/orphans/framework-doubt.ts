import type { Graph, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import type { LibraryContracts } from "./library-contracts.ts";

/** Bases that give a type an ability, and that no framework scans for. */
const PLAIN_BASES =
  /(Exception|Attribute|EventArgs)$|^I?((Async)?(Disposable|Enumerable|Enumerator)|Equatable|Comparable|(Equality)?Comparer|NotifyPropertyChanged|List|Collection|Dictionary)$/;

/** How a framework could use a symbol that no source names. */
export function frameworkDoubt(
  { files, symbols }: Graph,
  row: SymbolRow,
  { bases, marks }: LibraryContracts,
): string | undefined {
  const { id, kind, name, parent } = row;
  const { language, path } = cell(files, row.file);
  if (kind === "component" && path.endsWith(".cshtml")) return `A framework could find the view ${name} by its name.`;
  if (kind !== "class" && kind !== "component" && kind !== "method") return undefined;
  if (marks.has(id) && language !== "razor") return `A framework could find ${name} by its mark ${marks.get(id)}.`;
  if (language === "csharp") {
    const base = kind === "class" ? [...(bases.get(id) ?? [])].find((each) => !PLAIN_BASES.test(each)) : undefined;
    return base && `A framework could find ${name} by its base type ${base}.`;
  }
  // A decorated class hands its methods to the framework, and to a template.
  const owner = kind === "method" && parent !== null && language !== "razor" ? cell(symbols, parent) : undefined;
  const mark = owner && row.visibility !== "private" ? marks.get(owner.id) : undefined;
  return mark && mark !== "Injectable" ? `A framework could call ${name}, whose class is marked ${mark}.` : undefined;
}

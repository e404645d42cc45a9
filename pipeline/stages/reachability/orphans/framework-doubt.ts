import type { Graph, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import type { LibraryContracts } from "./library-contracts.ts";

/** Bases that give a type an ability, and that no framework scans for. */
const PLAIN_BASES =
  /(Exception|Attribute|EventArgs)$|^I?((Async)?(Disposable|Enumerable|Enumerator)|Equatable|Comparable|(Equality)?Comparer|NotifyPropertyChanged|List|Collection|Dictionary|ValidatableObject|ValueConverter|BindableObject|ObservableObject|Request|Notification)$/;
/** Angular's: a module, a route or a template has to name such a class, and all three are read. */
const READ_MARKS = /^(Component|Directive|Pipe|NgModule|Injectable)$/;

/** How a framework could use a symbol that no source names. */
export function frameworkDoubt(
  { files, symbols }: Graph,
  row: SymbolRow,
  { bases, marks }: LibraryContracts,
  live: Uint8Array,
): string | undefined {
  const { id, kind, name, parent } = row;
  const { language, path } = cell(files, row.file);
  if (kind === "component" && path.endsWith(".cshtml")) return `A framework could find the view ${name} by its name.`;
  if (kind === "table" && language !== "sql") return `The ORM that maps ${name} could reach it through a relation.`;
  if (language === "razor" || (kind !== "class" && kind !== "component" && kind !== "method")) return undefined;
  const unread = (mark: string | undefined): string | undefined =>
    language !== "csharp" && READ_MARKS.test(mark ?? "") ? undefined : mark;
  const own = unread(marks.get(id));
  if (own && (kind !== "method" || language === "csharp")) return `A framework could find ${name} by its mark ${own}.`;
  if (language === "csharp") {
    const base = kind === "class" && [...(bases.get(id)?.keys() ?? [])].find((each) => !PLAIN_BASES.test(each));
    return base ? `A framework could find ${name} by its base type ${base}.` : undefined;
  }
  // A decorated class hands its methods to the framework, and to a template.
  if (kind !== "method" || parent === null || !live[parent] || row.visibility === "private") return undefined;
  const mark = unread(marks.get(cell(symbols, parent).id));
  return mark && `A framework could call ${name}, whose class is marked ${mark}.`;
}

import type { DeclarationRow, FileRow, Graph, SymbolRow } from "../../../../schemas/tables.ts";
import type { SymbolKind } from "../../../../schemas/vocabulary.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { sortOf } from "../../../vectors/sort-of.ts";

export type VectorGraph = Pick<Graph, "files" | "symbols" | "declarations" | "edges">;

export interface Subjects extends VectorGraph {
  /** Ascending: the symbols that get vectors of their own. */
  readonly held: readonly number[];
  /** Everything declared inside a symbol, at any depth. */
  readonly inside: (symbol: number) => readonly number[];
  readonly placesOf: (symbol: number) => readonly DeclarationRow[];
  /** Picks the larger number for what holds members. */
  readonly bySize: (small: number, large: number) => (symbol: number) => number;
}

const DATA: ReadonlySet<SymbolKind> = new Set(["field", "column", "enum_member", "event", "namespace"]);
const NONE: readonly never[] = [];

/** Data members and inherited copies count towards what holds them. Generated and vendored code counts for nothing. */
export function subjectsOf(graph: VectorGraph): Subjects {
  const { files, symbols, declarations } = graph;
  const places = groupBy(declarations, ({ symbol }) => symbol);
  const placesOf = (symbol: number): readonly DeclarationRow[] => places.get(symbol) ?? NONE;
  // An imported file whose source is absent has nothing to be compared by.
  const hasText = ({ imported_from, lines }: FileRow): boolean => !imported_from || lines > 0;
  const written = symbols.filter(
    ({ file }) => hasText(files[file]!) && (files[file]!.role === "source" || files[file]!.role === "test"),
  );

  const fileSymbols = new Map(written.filter(({ kind }) => kind === "file").map((row) => [row.file, row.symbol]));
  const inside: (number[] | undefined)[] = symbols.map(() => undefined);
  for (const row of written) {
    const file = fileSymbols.get(row.file);
    if (file !== undefined && file !== row.symbol) (inside[file] ??= []).push(row.symbol);
    for (let owner = ownerOf(row, symbols); owner; owner = ownerOf(owner, symbols)) {
      (inside[owner.symbol] ??= []).push(row.symbol);
    }
  }

  const isHeld = ({ symbol, kind, origin, has_body }: SymbolRow): boolean =>
    origin === null &&
    !DATA.has(kind) &&
    ((kind !== "property" && kind !== "variable") ||
      placesOf(symbol).some((it) => it.end_line - it.line >= (has_body ? 1 : 3)));
  const isLarge = symbols.map(({ kind }) => sortOf(kind) !== "callable");
  return {
    ...graph,
    held: written.filter(isHeld).map(({ symbol }) => symbol),
    inside: (symbol) => inside[symbol] ?? NONE,
    placesOf,
    bySize: (small, large) => (symbol) => (isLarge[symbol] ? large : small),
  };
}

/** The declaration around a symbol. A screen's parent is another screen, which does not hold it. */
export function ownerOf({ parent, kind }: SymbolRow, symbols: readonly SymbolRow[]): SymbolRow | undefined {
  const owner = parent === null || kind === "screen" ? undefined : symbols[parent];
  return owner?.kind === "file" || owner?.kind === "namespace" ? undefined : owner;
}

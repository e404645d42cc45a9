import type { SymbolId } from "../../../../schemas/expression.ts";
import type { DeclarationRow, FileRow, GapRow, Graph, SqlContracts, SymbolRow } from "../../../../schemas/tables.ts";
import { compareText } from "../../../text/compare-text.ts";
import type { CodeFile, CodeSymbol, SymbolTable } from "../code/code-symbol.ts";
import { fixFor } from "../joins/gap-fixes.ts";
import { type DerivedSymbol, displayName, type Draft, type DraftEdge, type DraftGap, type Extent } from "./draft.ts";
import { freezeContracts } from "./freeze-contracts.ts";
import { comparePlaces, freezeEdges, type Numbering } from "./freeze-edges.ts";
import { hashMarkup } from "./hash-markup.ts";

/** Numbers and sorts everything, so that the same estate gives the same rows. */
export function freeze(table: SymbolTable, draft: Draft): Graph & SqlContracts {
  const files = table.files.toSorted(
    (a, b) => compareText(a.source.repo, b.source.repo) || compareText(a.source.path, b.source.path),
  );
  const derived = new Map(draft.derived.filter(({ id }) => !table.get(id)).map((symbol) => [symbol.id, symbol]));
  // No two ids are equal, so one comparison of these long strings is enough.
  const symbols = [...table.all, ...derived.values()].toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const rows = new Map<SymbolId, number>();
  symbols.forEach(({ id }, row) => rows.set(id, row));
  const numbering: Numbering = { symbols: rows, files: new Map(files.map((file, row) => [file, row])) };
  const expecting: DraftEdge[] = [];
  const eachEdge: Draft["eachEdge"] = (take) =>
    draft.eachEdge((edge) => {
      if (edge.given ?? edge.mentions) expecting.push(edge);
      take(edge);
    });
  return {
    files: files.map(fileRow),
    symbols: symbols.map((symbol, row) => symbolRow(symbol, row, draft.roots, numbering)),
    declarations: declarationRows(files, draft.derived, numbering),
    ...freezeEdges(eachEdge, numbering),
    ...freezeContracts(table, expecting, numbering),
    gaps: gapRows(draft.gaps, numbering),
  };
}

function fileRow({ source, bound, isTest }: CodeFile, file: number): FileRow {
  const { repo, path, language, hash, text } = source;
  if (!language) throw new Error(`${source.key} was bound, but has no language.`);
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines += 1;
  return {
    file,
    repo,
    path,
    language,
    role: isTest && source.role === "source" ? "test" : source.role,
    project: bound.project,
    hash,
    lines,
    uses_bound: bound.counts.bound,
    uses_candidates: bound.counts.candidates,
    uses_external: bound.counts.external,
    uses_unresolved: bound.counts.unresolved,
    imported_from: bound.importedFrom ?? null,
  };
}

function symbolRow(
  symbol: CodeSymbol | DerivedSymbol,
  row: number,
  roots: Draft["roots"],
  numbering: Numbering,
): SymbolRow {
  const isDerived = "extents" in symbol;
  const place = isDerived ? symbol.extents[0] : symbol;
  const code = isDerived ? symbol.origin : symbol;
  if (!place) throw new Error(`${symbol.id} has no place.`);
  const rowOf = (id: SymbolId | undefined): number | null =>
    id === undefined ? null : (numbering.symbols.get(id) ?? null);
  return {
    symbol: row,
    id: symbol.id,
    kind: symbol.kind,
    name: isDerived ? symbol.name : displayName(symbol),
    short_name: isDerived ? symbol.shortName : symbol.name,
    repo: place.file.source.repo,
    project: isDerived ? symbol.project.key : symbol.file.project.key,
    file: numbering.files.get(place.file) ?? 0,
    line: place.line,
    parent: rowOf(symbol.parent),
    origin: isDerived ? rowOf(symbol.origin?.id) : null,
    visibility: code?.visibility ?? "public",
    signature: code?.signature ?? null,
    has_body: code?.body !== undefined,
    is_test: place.file.isTest || (isDerived && symbol.project.isTest),
    layer: "other",
    pattern: null,
    root: roots.get(symbol.id) ?? (isDerived ? symbol.root : undefined) ?? null,
    hash: code ? hashMarkup(code) : (symbol.hash ?? ""),
  };
}

function declarationRows(
  files: readonly CodeFile[],
  derived: readonly DerivedSymbol[],
  numbering: Numbering,
): DeclarationRow[] {
  const rowOf = (id: SymbolId, file: CodeFile, extent: Omit<Extent, "file">): DeclarationRow => ({
    symbol: numbering.symbols.get(id) ?? 0,
    file: numbering.files.get(file) ?? 0,
    line: extent.line,
    col: extent.column,
    start_line: extent.startLine,
    end_line: extent.endLine,
  });
  const rows: DeclarationRow[] = [];
  for (const file of files) for (const it of file.bound.declarations) rows.push(rowOf(it.id, file, it));
  for (const { id, extents } of derived) for (const extent of extents) rows.push(rowOf(id, extent.file, extent));
  return sortedDistinct(rows, (a, b) => a.symbol - b.symbol || comparePlaces(a, b));
}

function gapRows(gaps: readonly DraftGap[], numbering: Numbering): GapRow[] {
  const rows = gaps.flatMap((gap): GapRow[] => {
    const { kind, name, relation = null, reason, at } = gap;
    const [symbol, file] = [numbering.symbols.get(gap.symbol), numbering.files.get(gap.file)];
    if (symbol === undefined || file === undefined) return [];
    return [{ gap: 0, kind, symbol, file, line: at.line, col: at.column, name, relation, reason, fix: fixFor(gap) }];
  });
  const sorted = sortedDistinct(
    rows,
    (a, b) => comparePlaces(a, b) || a.symbol - b.symbol || compareText(a.name, b.name),
  );
  return sorted.map((row, gap) => Object.assign(row, { gap }));
}

function sortedDistinct<Row>(rows: readonly Row[], compare: (a: Row, b: Row) => number): Row[] {
  return rows.toSorted(compare).filter((row, index, sorted) => index === 0 || compare(sorted[index - 1]!, row) !== 0);
}

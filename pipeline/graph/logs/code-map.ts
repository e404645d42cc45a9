import type { DeclarationRow, FileRow, SymbolRow } from "../../../schemas/tables.ts";
import { type Confidence, isTypeKind } from "../../../schemas/vocabulary.ts";
import { cell } from "../cell.ts";
import { groupBy } from "../multimap.ts";

type Columns<Row, Key extends keyof Row> = { readonly [Name in Key]: ArrayLike<Row[Name]> };

/** What a build has as rows, and a query as columns. */
export interface CodeColumns {
  readonly files: Columns<FileRow, "repo" | "path">;
  readonly symbols: Columns<SymbolRow, "id" | "kind" | "short_name" | "file" | "line" | "parent" | "origin">;
  readonly signatures: ArrayLike<string | null>;
  readonly declarations: Columns<DeclarationRow, "symbol" | "file" | "start_line" | "end_line">;
}

/** Where a message or frame comes from. */
export interface Origin {
  readonly symbol: number;
  readonly file: number;
  readonly line: number;
  readonly confidence: Confidence;
}

export interface CodeMap extends CodeColumns {
  readonly named: (name: string) => readonly number[];
  /** The files that a path of another machine may mean, compiled or not, with how many last segments agree. */
  filesLike(path: string): { file: number; agreed: number; isWhole: boolean }[];
  /** The symbols whose extent holds a line, from the inside out. */
  around(file: number, line: number): number[];
  fileSymbol(file: number): number | undefined;
  /** The code on a line: a function, a route with an inline handler, or else the file. */
  codeAt(file: number, line: number): number | undefined;
  declared(symbol: number): Origin;
}

/** Compilers move code between these. */
const OUTPUT_FOLDERS = new Set(["src", "source", "dist", "build", "lib", "out", "esm", "cjs", ".", ""]);

export function mapCode(columns: CodeColumns): CodeMap {
  const { files, symbols, declarations } = columns;
  const own = rowsOf(symbols.id).filter((symbol) => symbols.origin[symbol] === null);
  const byName = groupBy(own, (symbol) => cell(symbols.short_name, symbol));
  const byStem = groupBy(rowsOf(files.path), (file) => segmentsOf(cell(files.path, file))[0]);
  const byFile = groupBy(rowsOf(declarations.file), (row) => cell(declarations.file, row));
  const span = (row: number): number => cell(declarations.end_line, row) - cell(declarations.start_line, row);
  const isKind = (symbol: number, kind: string): boolean => symbols.kind[symbol] === kind;

  const around: CodeMap["around"] = (file, line) =>
    (byFile.get(file) ?? [])
      .filter((row) => cell(declarations.start_line, row) <= line && line <= cell(declarations.end_line, row))
      .map((row) => ({ symbol: cell(declarations.symbol, row), lines: span(row) }))
      .filter(({ symbol }) => symbols.origin[symbol] === null)
      // A route has the extent of a handler that is a method.
      .toSorted((a, b) => a.lines - b.lines || Number(isKind(a.symbol, "route")) - Number(isKind(b.symbol, "route")))
      .map(({ symbol }) => symbol);
  const fileSymbol: CodeMap["fileSymbol"] = (file) =>
    byFile
      .get(file)
      ?.map((row) => cell(declarations.symbol, row))
      .find((symbol) => isKind(symbol, "file"));

  return {
    ...columns,
    around,
    fileSymbol,
    named: (name) => byName.get(name) ?? [],
    filesLike(path) {
      const given = segmentsOf(path);
      return (byStem.get(given[0]) ?? []).map((file) => {
        const known = segmentsOf(cell(files.path, file));
        const differs = known.findIndex((segment, index) => segment !== given[index]);
        return { file, agreed: differs < 0 ? known.length : differs, isWhole: differs < 0 };
      });
    },
    codeAt(file, line) {
      const held = around(file, line).filter((it) => !["file", "namespace", "screen"].some((kind) => isKind(it, kind)));
      return held.find((it) => !isTypeKind(cell(symbols.kind, it))) ?? held[0] ?? fileSymbol(file);
    },
    declared: (symbol) => ({
      symbol,
      file: cell(symbols.file, symbol),
      line: cell(symbols.line, symbol),
      confidence: "inferred",
    }),
  };
}

/** Those that pass, or all where none does: evidence narrows, and never rules out the last. */
export function narrowed<Item>(items: readonly Item[], passes: (item: Item) => boolean): readonly Item[] {
  const passed = items.filter(passes);
  return passed.length > 0 ? passed : items;
}

function rowsOf(column: ArrayLike<unknown>): number[] {
  return Array.from({ length: column.length }, (_, row) => row);
}

/** From the file's name outwards, without a script's extension. */
function segmentsOf(path: string): string[] {
  const [name = "", ...folders] = path.toLowerCase().split("/").toReversed();
  return [name.replace(/\.[cm]?[jt]sx?$/, ""), ...folders.filter((folder) => !OUTPUT_FOLDERS.has(folder))];
}

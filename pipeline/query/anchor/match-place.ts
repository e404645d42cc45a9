import { UserError } from "../../../schemas/user-error.ts";
import { isTypeKind, type SymbolKind } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { LoadedGraph } from "../load-graph.ts";
import { isSqlKind } from "../plain-names.ts";

const CODE_KINDS: ReadonlySet<SymbolKind> = new Set(["function", "method", "constructor", "template", "route"]);

/** The innermost code or type on a line: several where they share it, and none outside all of them. */
export async function symbolsAtLine(
  snapshot: Snapshot,
  graph: LoadedGraph,
  file: number,
  line: number,
): Promise<number[]> {
  const { symbols } = graph;
  const lines = cell((await snapshot.columns("files", ["lines"])).lines, file);
  if (line < 1 || line > lines) {
    const { repo, path } = symbols.place(file, line);
    throw new UserError(`${repo}/${path} has no line ${line}.`, `Give a line from 1 to ${lines}, or build again.`);
  }

  function canAnchor(symbol: number): boolean {
    const kind = cell(symbols.kind, symbol);
    if (symbols.origin[symbol] !== null || kind === "column") return false;
    return (
      CODE_KINDS.has(kind) ||
      isTypeKind(kind) ||
      isSqlKind(kind) ||
      (kind === "property" && cell(symbols.has_body, symbol))
    );
  }

  const at = await snapshot.columns("declarations", ["symbol", "file", "start_line", "end_line"]);
  const around = rowsOf(at.file, file)
    .filter((row) => cell(at.start_line, row) <= line && line <= cell(at.end_line, row))
    .map((row) => ({ symbol: cell(at.symbol, row), span: cell(at.end_line, row) - cell(at.start_line, row) }))
    .filter(({ symbol }) => canAnchor(symbol));
  const least = around.reduce((span, it) => Math.min(span, it.span), Infinity);
  const tied = new Set(around.filter(({ span }) => span === least).map(({ symbol }) => symbol));
  const isRoute = (symbol: number): boolean => symbols.kind[symbol] === "route";
  const parents = new Set([...tied].filter((it) => !isRoute(it)).map((it) => symbols.parent[it]));
  const innermost = [...tied].filter((symbol) => !parents.has(symbol));
  // A route may have its handler's extent; the line then means the handler.
  return innermost.every(isRoute) ? innermost : innermost.filter((symbol) => !isRoute(symbol));
}

/** Partial types and templates make this more than the descendants of the file's own symbol. */
export async function symbolsInFile(snapshot: Snapshot, graph: LoadedGraph, file: number): Promise<number[]> {
  const at = await snapshot.columns("declarations", ["symbol", "file"]);
  return rowsOf(at.file, file)
    .map((row) => cell(at.symbol, row))
    .filter((symbol) => graph.symbols.kind[symbol] !== "namespace");
}

function rowsOf(column: ArrayLike<number>, value: number): number[] {
  const rows: number[] = [];
  for (let row = 0; row < column.length; row++) if (column[row] === value) rows.push(row);
  return rows;
}

import type { Position, SymbolId } from "../../../../schemas/expression.ts";
import type { ColumnMention } from "../../../../schemas/sql-contracts.ts";
import type { ColumnUseRow, ParameterRow, ProcedureCallRow, SqlContracts } from "../../../../schemas/tables.ts";
import { compareText } from "../../../text/compare-text.ts";
import type { CodeFile, SymbolTable } from "../code/code-symbol.ts";
import { findColumn } from "../joins/find-column.ts";
import type { DraftEdge } from "./draft.ts";
import { comparePlaces, type Numbering } from "./freeze-edges.ts";

/** What procedures take, what their callers give, and which columns SQL names. `edges` are those that say either. */
export function freezeContracts(table: SymbolTable, edges: readonly DraftEdge[], numbering: Numbering): SqlContracts {
  const rowOf = (id: SymbolId): number => numbering.symbols.get(id) ?? -1;
  const usesOf = (source: SymbolId, file: CodeFile, at: Position, mention: ColumnMention<SymbolId>): ColumnUseRow[] =>
    findColumn(mention, table).map(({ target, found }) => ({
      source: rowOf(source),
      target: rowOf(target),
      file: numbering.files.get(file) ?? 0,
      line: at.line,
      col: at.column,
      name: mention.name,
      found,
    }));

  const parameters = table.all
    .filter(({ kind }) => kind === "procedure")
    .flatMap(({ id, parameters: own = [] }) =>
      own.map((it, position): ParameterRow => ({ symbol: rowOf(id), position, name: it.name, required: !it.default })),
    );
  const calls = edges
    .filter(({ target }) => table.get(target)?.kind === "procedure")
    .flatMap(({ source, target, file, at, confidence, given = [] }) =>
      given.map(({ positional, named }): ProcedureCallRow => ({
        source: rowOf(source),
        target: rowOf(target),
        file: numbering.files.get(file) ?? 0,
        line: at.line,
        col: at.column,
        positional,
        named: [...new Set(named)].toSorted(compareText).join(" "),
        confidence,
      })),
    );
  const uses = [
    ...table.all
      .filter((it) => it.mentions)
      .flatMap(({ id, file, mentions = [] }) => mentions.flatMap((it) => usesOf(id, file, it, it))),
    ...edges.flatMap(({ source, file, at, mentions = [] }) => mentions.flatMap((it) => usesOf(source, file, at, it))),
  ];
  return {
    parameters: parameters.toSorted((a, b) => a.symbol - b.symbol || a.position - b.position),
    procedure_calls: firstOfEach(
      calls,
      (a, b) => comparePlaces(a, b) || a.positional - b.positional || compareText(a.named, b.named),
    ),
    column_uses: firstOfEach(uses, (a, b) => compareText(a.name.toLowerCase(), b.name.toLowerCase())),
  };
}

function firstOfEach<Row extends ProcedureCallRow | ColumnUseRow>(
  rows: readonly Row[],
  compareRest: (a: Row, b: Row) => number,
): Row[] {
  const compare = (a: Row, b: Row): number => a.source - b.source || a.target - b.target || compareRest(a, b);
  return rows
    .filter(({ source, target }) => source >= 0 && target >= 0)
    .toSorted((a, b) => compare(a, b) || comparePlaces(a, b))
    .filter((row, index, sorted) => {
      const previous = sorted[index - 1];
      return previous === undefined || compare(previous, row) !== 0;
    });
}

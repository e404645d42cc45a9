import type { BrokenCaller, BrokenContract } from "../../../../schemas/answers/contracts.ts";
import type { ColumnUseRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { carried, counterpart, groupRows, type Side, unchanged } from "./load-side.ts";

/** Columns that a table, view or inline function has lost while SQL still names them. */
export async function droppedColumns(base: Side, head: Side): Promise<BrokenContract[]> {
  const [before, after] = await Promise.all([base.snapshot.rows("column_uses"), head.snapshot.rows("column_uses")]);
  const worked = groupRows(
    before.filter(({ found }) => found),
    (use) => columnId(base, use),
  );
  const stillNamed = after.filter((use) => {
    const id = columnId(head, use);
    return !use.found && (base.rowOf(id) !== undefined || worked.has(id));
  });
  const uses = [...stillNamed, ...unchangedUses([...worked.values()].flat(), after, base, head)];

  return [...groupRows(uses, (use) => columnId(head, use))].flatMap(([key, own]): BrokenContract[] => {
    const [first] = own;
    if (!first) return [];
    const column = base.rowOf(key);
    const owner = cell(head.symbols.name, first.target);
    const short = column === undefined ? first.name : cell(base.symbols.short_name, column);
    const name = `${owner}.${short}`;
    const callers = own.map((use): BrokenCaller => head.caller(use.source, use, "exact", `still names ${use.name}`));
    return [
      {
        kind: "column_dropped",
        id: column === undefined ? cell(head.symbols.id, first.target) : cell(base.symbols.id, column),
        name,
        message: `${owner} no longer has the column ${short}, but SQL still names it.`,
        ...head.placeOf(first.target),
        side: "head",
        became: [],
        callers,
      },
    ];
  });
}

/** The id that the column has as a symbol, if it is a table's. */
function columnId({ symbols }: Side, { target, name }: ColumnUseRow): string {
  return `${cell(symbols.id, target)}${name}.`.toLowerCase();
}

/**
 * The head cannot miss a name that may come from a temporary table, or that an outer query has too. The base knows
 * what it meant, for as long as the object that holds it is unchanged. These are given as rows of the head.
 */
function unchangedUses(
  before: readonly ColumnUseRow[],
  after: readonly ColumnUseRow[],
  base: Side,
  head: Side,
): ColumnUseRow[] {
  const bySource = groupRows(after, ({ source }) => source);
  return before.flatMap((use) => {
    const id = columnId(base, use);
    if (base.rowOf(id) === undefined || head.rowOf(id) !== undefined) return [];
    const [source, target] = [unchanged(use.source, base, head), counterpart(use.target, base, head)];
    if (source === undefined || target === undefined || cell(head.symbols.kind, target) !== "table") return [];
    // Code can keep its tokens while the constant that holds its SQL changes.
    if (!cell(head.symbols.id, source).startsWith("sql ")) return [];
    const namesakes = (bySource.get(source) ?? []).filter(({ name }) => name.toLowerCase() === use.name.toLowerCase());
    const isReported = namesakes.some((it) => it.target === target);
    const hasMoved = namesakes.some((it) => it.found && base.rowOf(columnId(head, it)) === undefined);
    if (isReported || hasMoved) return [];
    return [{ ...use, source, target, ...carried(use.line, use.source, source, base, head) }];
  });
}

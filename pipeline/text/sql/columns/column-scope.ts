import type { ColumnMention, RowShape } from "../../../../schemas/sql-contracts.ts";
import type { SqlName } from "../../../../schemas/sql-facts.ts";
import { HOLE, type Token } from "../tokenize.ts";

export type Shape = RowShape<SqlName>;

export const UNKNOWN_ROWS: Shape = { names: [], tables: [], open: true };

/** What stands in a FROM clause. */
export interface RowSource {
  /** In lower case: its alias, else its own name. */
  readonly label: string | undefined;
  readonly shape: Shape;
}

/** The rows that the expressions of one query can name. */
export interface ColumnScope {
  readonly sources: RowSource[];
  /** Rows that only a qualified name reaches, such as `inserted`. */
  readonly qualified: RowSource[];
  /** Common table expressions, and a trigger's rows, by lower-case name. */
  readonly relations: ReadonlyMap<string, Shape>;
  readonly outer: ColumnScope | undefined;
  readonly depth: number;
  readonly mentions: ColumnMention<SqlName>[];
}

export function innerScope(outer: ColumnScope): ColumnScope {
  const { relations, mentions } = outer;
  return { sources: [], qualified: [], relations, outer, depth: outer.depth + 1, mentions };
}

export function shapeNamed(name: SqlName, { relations }: ColumnScope): Shape {
  const relation = name.schema === undefined ? relations.get(name.name.toLowerCase()) : undefined;
  if (relation) return relation;
  const isUnknown = name.name.startsWith("#") || name.name.includes(HOLE);
  return isUnknown ? UNKNOWN_ROWS : { names: [], tables: [name], open: false };
}

export function joinShapes(shapes: readonly Shape[]): Shape {
  if (shapes.length === 1 && shapes[0]?.names.length === 0 && shapes[0].tables.length < 2) return shapes[0];
  return {
    names: [...new Set(shapes.flatMap(({ names }) => names))],
    tables: [...new Set(shapes.flatMap(({ tables }) => tables))],
    open: shapes.some(({ open }) => open),
  };
}

export function shapeLabelled(label: string, scope: ColumnScope | undefined): Shape | undefined {
  if (!scope) return undefined;
  const lower = label.toLowerCase();
  const isLabelled = (source: RowSource): boolean => source.label === lower;
  const found = scope.sources.find(isLabelled) ?? scope.qualified.find(isLabelled);
  return found?.shape ?? shapeLabelled(label, scope.outer);
}

/** For a name without a qualifier: the rows of each query around it, innermost first. */
export function shapesAround(scope: ColumnScope | undefined): Shape[] {
  return scope ? [joinShapes(scope.sources.map(({ shape }) => shape)), ...shapesAround(scope.outer)] : [];
}

/** Notes that a name is looked for in these rows, in their order. */
export function mention({ text: name, line, column }: Token, shapes: readonly Shape[], scope: ColumnScope): void {
  const tables: SqlName[] = [];
  let open = false;
  for (const shape of shapes) {
    // A query that makes a column of this name has already named what it makes it from.
    const isMade = shape.names.includes(name.toLowerCase());
    if (!isMade) tables.push(...shape.tables);
    open = isMade || shape.open;
    if (open) break;
  }
  if (tables.length > 0 && !name.includes(HOLE)) scope.mentions.push({ name, tables, open, line, column });
}

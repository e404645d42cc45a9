// What SQL expects of the objects that it names: before binding a table is a name, and after it a symbol.
import type { Position } from "./expression.ts";

/** What a call gives a procedure. */
export interface SqlArguments {
  readonly positional: number;
  /** Each with its `@`. */
  readonly named: readonly string[];
}

/** The columns of a query's rows. */
export interface RowShape<Table> {
  /** Those that it lists, in lower case. */
  readonly names: readonly string[];
  /** Whose columns it passes on with `*`. */
  readonly tables: readonly Table[];
  /** It may have others, as a temporary table does. */
  readonly open: boolean;
}

/** A name in the place of a column, with the tables that it is looked for in, innermost query first. */
export interface ColumnMention<Table> extends Position, Pick<RowShape<Table>, "tables" | "open"> {
  readonly name: string;
}

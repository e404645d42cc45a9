// What one SQL script says, in the order that it says it. It knows no path, database or other file.
import type { Metrics } from "./bound.ts";
import type { Diagnostic, FileKey } from "./estate.ts";
import type { Position } from "./expression.ts";
import type { ColumnMention, RowShape, SqlArguments } from "./sql-contracts.ts";
import type { SymbolKind } from "./vocabulary.ts";

/** Unquoted. U+E000 stands for a part that is only known at run time. */
export interface SqlName {
  readonly database?: string;
  readonly schema?: string;
  readonly name: string;
}

/** Placed at the last part of the name. A function call is `executes`. */
export interface SqlAccess extends Position {
  readonly action: "executes" | "reads" | "writes";
  readonly name: SqlName;
  /** A procedure's arguments, where all are known. */
  readonly given?: SqlArguments;
}

export interface SqlReference extends Position {
  /** `type` is a data type that may be a user's own; `triggered_by` is a trigger's table. */
  readonly action: SqlAccess["action"] | "foreign_key" | "synonym_for" | "type" | "triggered_by";
  readonly name: SqlName;
  readonly given?: SqlArguments;
  /** It stands in a string that is executed. */
  readonly dynamic?: true;
  /** The constraint or column that holds it, and whose drop removes it. */
  readonly constraint?: string;
  readonly owner?: string;
}

export interface SqlParameter {
  readonly name: string;
  readonly type: string;
  /** As written, a string's content aside. */
  readonly default?: string;
  readonly output?: true;
  /** Table-valued, so that a call may leave it out. */
  readonly isTable?: true;
}

export interface SqlColumn extends Position {
  readonly name: string;
  /** Empty for a computed column. */
  readonly type: string;
  readonly endLine: number;
  readonly hash: string;
}

export type SqlObjectKind = Extract<
  SymbolKind,
  "procedure" | "sql_function" | "sql_type" | "table" | "view" | "trigger" | "synonym"
>;

export interface SqlObject extends Position {
  readonly kind: SqlObjectKind;
  readonly name: SqlName;
  readonly startLine: number;
  readonly endLine: number;
  readonly hash: string;
  readonly parameters?: readonly SqlParameter[];
  readonly returns?: string;
  readonly columns: readonly SqlColumn[];
  readonly references: readonly SqlReference[];
  readonly metrics?: Metrics;
  readonly mentions?: readonly ColumnMention<SqlName>[];
  /** Of a view or an inline function. */
  readonly rows?: RowShape<SqlName>;
}

export type SqlChange =
  | { readonly kind: "define"; readonly object: SqlObject }
  | { readonly kind: "drop"; readonly name: SqlName; readonly objectKind: SqlObjectKind }
  | { readonly kind: "rename"; readonly name: SqlName; readonly to: SqlName }
  | { readonly kind: "rename_column"; readonly name: SqlName; readonly column: string; readonly to: string }
  | {
      readonly kind: "alter_table";
      readonly name: SqlName;
      /** Added or redefined. */
      readonly columns: readonly SqlColumn[];
      readonly references: readonly SqlReference[];
      readonly droppedColumns: readonly string[];
      readonly droppedConstraints: readonly string[];
    }
  /** `USE database` */
  | { readonly kind: "use"; readonly database: string };

export type SqlDialect = "T-SQL" | "PostgreSQL" | "MySQL" | "SQLite" | "PL/SQL" | "another dialect";

export interface SqlScript {
  /** Absent where nothing in the script tells. Only T-SQL is read. */
  readonly dialect?: SqlDialect;
  readonly changes: readonly SqlChange[];
  /** Of the statements outside any object. */
  readonly references: readonly SqlReference[];
  readonly hash: string;
  readonly lines: number;
  readonly diagnostics: readonly Omit<Diagnostic, "file">[];
}

export interface SqlFacts {
  readonly scripts: readonly { readonly file: FileKey; readonly script: SqlScript }[];
  readonly diagnostics: readonly Diagnostic[];
}

import type { FileKey } from "../../../../schemas/estate.ts";
import type { SqlChange, SqlColumn, SqlName, SqlObject, SqlReference } from "../../../../schemas/sql-facts.ts";

/** A table's columns and keys may come from later scripts than the table. */
type InFile<T> = T & { readonly file: FileKey };

export interface Entry extends InFile<Omit<SqlObject, "columns" | "references">> {
  readonly columns: readonly InFile<SqlColumn>[];
  readonly references: readonly InFile<SqlReference>[];
}

export type AlterTable = Extract<SqlChange, { kind: "alter_table" }>;

/** A database's objects at one point of its history. */
export interface Catalogue {
  readonly defaultSchema: string;
  readonly entries: Map<string, Entry>;
}

/** Types have a namespace of their own. */
export function entryKey({ defaultSchema }: Catalogue, name: SqlName, isType = false): string {
  return `${isType ? "type" : ""}\0${name.schema ?? defaultSchema}\0${name.name}`.toLowerCase();
}

function objectKey(catalogue: Catalogue, { kind, name }: Pick<SqlObject, "kind" | "name">): string {
  return entryKey(catalogue, name, kind === "sql_type");
}

export function applyChange(catalogue: Catalogue, file: FileKey, change: SqlChange): void {
  const { entries } = catalogue;
  switch (change.kind) {
    case "define": {
      const { object } = change;
      const key = objectKey(catalogue, object);
      // Creating a table that exists is either guarded or fails.
      if (object.kind === "table" && entries.get(key)?.kind === "table") return;
      entries.set(key, {
        ...object,
        file,
        columns: inFile(file, object.columns),
        references: inFile(file, object.references),
      });
      return;
    }
    case "drop":
      return drop(catalogue, objectKey(catalogue, { kind: change.objectKind, name: change.name }));
    case "rename":
      return rename(catalogue, change.name, change.to);
    case "rename_column":
      return renameColumn(catalogue, change.name, change.column, change.to);
    case "alter_table":
      return alterTable(catalogue, file, change);
    case "use":
      return;
  }
}

function drop(catalogue: Catalogue, key: string): void {
  const { entries } = catalogue;
  const wasTable = entries.get(key)?.kind === "table";
  entries.delete(key);
  for (const [other, { references }] of wasTable ? entries : []) {
    const isItsTrigger = references.some(
      ({ action, name }) => action === "triggered_by" && entryKey(catalogue, name) === key,
    );
    if (isItsTrigger) entries.delete(other);
  }
}

/** Keys and triggers follow a renamed table. Bodies name it as text, and do not. */
function rename(catalogue: Catalogue, from: SqlName, to: SqlName): void {
  const { entries } = catalogue;
  const key = [entryKey(catalogue, from), entryKey(catalogue, from, true)].find((each) => entries.has(each));
  const entry = entries.get(key ?? "");
  if (key === undefined || !entry) {
    // Without its third argument, sp_rename takes `Table.Column` too.
    if (from.schema !== undefined) renameColumn(catalogue, { name: from.schema }, from.name, to.name);
    return;
  }
  const renamed = { ...entry, name: { ...entry.name, ...to } };
  entries.delete(key);
  entries.set(objectKey(catalogue, renamed), renamed);
  const follows = ({ action, name }: SqlReference): boolean =>
    (action === "foreign_key" || action === "triggered_by") && entryKey(catalogue, name) === key;
  for (const [other, holder] of entries) {
    if (!holder.references.some(follows)) continue;
    const references = holder.references.map((each) => (follows(each) ? { ...each, name: renamed.name } : each));
    entries.set(other, { ...holder, references });
  }
}

function renameColumn(catalogue: Catalogue, table: SqlName, from: string, to: string): void {
  const key = entryKey(catalogue, table);
  const entry = catalogue.entries.get(key);
  if (!entry) return;
  catalogue.entries.set(key, {
    ...entry,
    columns: entry.columns.map((column) => (isAmong(column.name, [from]) ? { ...column, name: to } : column)),
    references: entry.references.map((each) => (isAmong(each.owner, [from]) ? { ...each, owner: to } : each)),
  });
}

function alterTable(catalogue: Catalogue, file: FileKey, change: AlterTable): void {
  const key = entryKey(catalogue, change.name);
  const entry = catalogue.entries.get(key);
  if (!entry) return;
  const replaced = [...change.droppedColumns, ...change.columns.map(({ name }) => name)];
  const removed = [...change.droppedConstraints, ...change.references.flatMap(({ constraint }) => constraint ?? [])];
  const kept = entry.references.filter(
    (each) => !isAmong(each.constraint, removed) && !isAmong(each.owner, change.droppedColumns),
  );
  catalogue.entries.set(key, {
    ...entry,
    columns: [...entry.columns.filter(({ name }) => !isAmong(name, replaced)), ...inFile(file, change.columns)],
    references: [...kept, ...inFile(file, change.references)],
  });
}

function isAmong(name: string | undefined, names: readonly string[]): boolean {
  return names.some((each) => each.toLowerCase() === name?.toLowerCase());
}

function inFile<T>(file: FileKey, items: readonly T[]): InFile<T>[] {
  return items.map((item) => ({ ...item, file }));
}

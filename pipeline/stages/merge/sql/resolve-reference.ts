import type { SymbolId } from "../../../../schemas/expression.ts";
import type { SqlObjectKind, SqlReference } from "../../../../schemas/sql-facts.ts";
import { isSystemName } from "../../../text/sql/built-ins.ts";
import { fitsPattern } from "../../../text/fits-pattern.ts";
import { HOLE } from "../../../text/sql/tokenize.ts";
import { type Catalogue, type Entry, entryKey } from "./catalogue.ts";
import { entryId } from "./declare-entry.ts";
import type { Database } from "./find-databases.ts";

const MAX_CANDIDATES = 5;
const CALLED: readonly SqlObjectKind[] = ["procedure", "sql_function"];

export interface BuiltDatabase extends Database {
  readonly catalogue: Catalogue;
  /** In lower case: its name, and those that its scripts `USE`. */
  readonly aliases: ReadonlySet<string>;
  /** Keys of the databases whose schema projects its own refer to. */
  readonly references: readonly string[];
}

export type Resolution =
  | { readonly kind: "bound"; readonly target: SymbolId }
  | { readonly kind: "candidates"; readonly targets: readonly SymbolId[]; readonly rule: string }
  | { readonly kind: "external" }
  | { readonly kind: "unresolved"; readonly reason: string };

/** `schema` is that of the object that holds the reference: the server looks there first for an unqualified name. */
export function resolveReference(
  reference: SqlReference,
  schema: string | undefined,
  home: BuiltDatabase,
  all: readonly BuiltDatabase[],
): Resolution {
  const { name } = reference;
  const isPattern = `${name.schema}${name.name}`.includes(HOLE);
  const ownSchema = reference.dynamic || name.database !== undefined ? undefined : schema;
  const lookIn = (database: BuiltDatabase): SymbolId[] => {
    const entries = isPattern
      ? matchPattern(database.catalogue, reference)
      : lookUp(database.catalogue, reference, ownSchema);
    return entries.map((entry) => entryId(database, entry));
  };
  const others = databasesNamed(name.database, home, all);
  const own = name.database === undefined || others.includes(home) ? lookIn(home) : [];
  const targets = own.length > 0 ? own : others.flatMap(lookIn);
  const [target] = targets;

  const isCertain = !isPattern && !name.database?.includes(HOLE);
  if (target !== undefined && targets.length === 1 && isCertain) return { kind: "bound", target };
  if (target !== undefined && targets.length <= MAX_CANDIDATES) {
    return { kind: "candidates", targets, rule: isCertain ? "sql_same_name" : "dynamic_sql_pattern" };
  }
  if (isSystemName(name) || (reference.action === "executes" && /^(sp|xp|fn)_/.test(name.name) && !name.schema)) {
    return { kind: "external" };
  }
  if (!isCertain) return { kind: "unresolved", reason: "name_not_fixed" };
  const isKnownDatabase = name.database === undefined || others.length > 0;
  return { kind: "unresolved", reason: isKnownDatabase ? "no_such_object" : "no_such_database" };
}

function databasesNamed(
  name: string | undefined,
  home: BuiltDatabase,
  all: readonly BuiltDatabase[],
): readonly BuiltDatabase[] {
  if (name === undefined) return all.filter(({ key }) => home.references.includes(key));
  if (name.includes(HOLE)) return all;
  // A schema project names another database by a variable, which is by default that project's name.
  const plain = name.replace(/^\$\((.*)\)$/, "$1").toLowerCase();
  return plain === "databasename" ? [home] : all.filter(({ aliases }) => aliases.has(plain));
}

function lookUp(catalogue: Catalogue, { action, name }: SqlReference, ownSchema: string | undefined): Entry[] {
  const find = (schema: string | undefined): Entry | undefined =>
    catalogue.entries.get(entryKey(catalogue, { ...name, schema }, action === "type"));
  const entry = find(name.schema ?? ownSchema) ?? find(name.schema);
  return entry ? [entry] : [];
}

/** A name that is all hole matches nothing: every object would be a candidate. */
function matchPattern(catalogue: Catalogue, { action, name }: SqlReference): Entry[] {
  if (name.name.replaceAll(HOLE, "") === "") return [];
  return [...catalogue.entries.values()].filter(
    (entry) =>
      (entry.kind === "synonym" || (action === "executes" ? CALLED : ["table", "view"]).includes(entry.kind)) &&
      fitsPattern(entry.name.name, name.name.split(HOLE)) &&
      fitsPattern(entry.name.schema ?? catalogue.defaultSchema, (name.schema ?? catalogue.defaultSchema).split(HOLE)),
  );
}

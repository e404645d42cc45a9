import type { Declaration } from "../../../../schemas/bound.ts";
import type { FileKey } from "../../../../schemas/estate.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import type { SqlParameter, SqlScript } from "../../../../schemas/sql-facts.ts";
import { baseName } from "../../../text/base-name.ts";
import type { Entry } from "./catalogue.ts";
import type { Database } from "./find-databases.ts";
import { printName } from "./print-name.ts";

export function fileId(file: FileKey): SymbolId {
  return `sql ${file.replace("/", " ")}/`;
}

/** What is called ends in `().`, a type in `:`, and what holds rows in `#`. */
export function entryId({ key, defaultSchema }: Database, { kind, name }: Entry): SymbolId {
  const isCalled = kind === "procedure" || kind === "sql_function" || kind === "trigger";
  return `sql ${key} ${name.schema ?? defaultSchema}/${name.name}${isCalled ? "()." : kind === "sql_type" ? ":" : "#"}`;
}

export function declareFile(file: FileKey, { hash, lines }: SqlScript): Declaration {
  const name = baseName(file);
  const qualifiedName = file.slice(file.indexOf("/") + 1);
  const place = { line: 1, column: 1, startLine: 1, endLine: lines };
  return { id: fileId(file), kind: "file", name, qualifiedName, ...place, hash, visibility: "public" };
}

/** The object, then its columns, each with the file that defines it today. */
export function declareEntry(
  database: Database,
  entry: Entry,
  bound: Pick<Declaration, "mentions" | "rows">,
): (readonly [FileKey, Declaration])[] {
  const { kind, file, line, column, startLine, endLine, hash, parameters, returns, metrics } = entry;
  const id = entryId(database, entry);
  const qualifiedName = printName({ ...(entry.name.schema && { schema: entry.name.schema }), name: entry.name.name });
  const namespace = entry.name.schema ?? database.defaultSchema;
  const object: Declaration = {
    id,
    kind,
    name: entry.name.name,
    qualifiedName,
    namespace,
    parent: fileId(file),
    line,
    column,
    startLine,
    endLine,
    hash,
    visibility: "public",
    ...bound,
    ...(metrics && { metrics }),
    ...(parameters && {
      signature: `(${parameters.map(printParameter).join(", ")})${returns ? ` RETURNS ${returns}` : ""}`,
      parameters: parameters.map(({ name, type, default: value, isTable }, slot) => ({
        name,
        slot,
        type: { name: type },
        ...((value !== undefined || isTable) && { default: { kind: "other" as const, items: [] } }),
      })),
    }),
  };
  const columns = entry.columns.map((each): readonly [FileKey, Declaration] => [
    each.file,
    {
      id: `${id}${each.name}.`,
      kind: "column",
      name: each.name,
      qualifiedName: `${qualifiedName}.${each.name}`,
      namespace,
      parent: id,
      line: each.line,
      column: each.column,
      startLine: each.line,
      endLine: each.endLine,
      hash: each.hash,
      visibility: "public",
      ...(each.type && { signature: each.type }),
    },
  ]);
  return [[file, object], ...columns];
}

function printParameter({ name, type, default: value, output }: SqlParameter): string {
  return `${name} ${type}${value === undefined ? "" : ` = ${value}`}${output ? " OUTPUT" : ""}`;
}

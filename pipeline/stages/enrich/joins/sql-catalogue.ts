import type { Project } from "../../../../schemas/bound.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import type { SqlAccess, SqlName } from "../../../../schemas/sql-facts.ts";
import type { SymbolKind } from "../../../../schemas/vocabulary.ts";
import type { CodeIndex } from "../code/code-index.ts";
import { append, groupBy } from "../../../graph/multimap.ts";
import type { DerivedSymbol } from "../freeze/draft.ts";
import type { Place } from "../plugin.ts";
import { HOLE } from "../values/template.ts";
import { fitsHoles } from "./pattern.ts";

export type Action = SqlAccess["action"];

export interface SqlObject {
  readonly id: SymbolId;
  readonly kind: SymbolKind;
  /** In lower case, as is the schema. */
  readonly name: string;
  readonly schema: string | undefined;
  /** Its database or, for a table that only code names, that code's project. */
  readonly project: Project;
}

export interface SqlCatalogue {
  /** The objects that a name can mean to the code of a project. */
  find(name: SqlName, action: Action, from: Project): readonly SqlObject[];
  /** Makes a table stand where code names it, unless the estate declares it. */
  standIn(name: SqlName, place: Place): void;
  readonly declaresTables: boolean;
  readonly standIns: readonly DerivedSymbol[];
}

const ROW_SOURCES: readonly SymbolKind[] = ["table", "view", "synonym", "sql_function"];
const KINDS: Readonly<Record<Action, readonly SymbolKind[]>> = {
  executes: ["procedure", "sql_function", "synonym"],
  reads: ROW_SOURCES,
  writes: ROW_SOURCES,
};

export function createSqlCatalogue({ symbols, projects, config }: CodeIndex): SqlCatalogue {
  const objects = symbols.all
    .filter(({ kind }) => KINDS.executes.includes(kind) || ROW_SOURCES.includes(kind))
    .map(({ id, kind, name, namespace, file }): SqlObject => ({
      id,
      kind,
      name: name.toLowerCase(),
      schema: namespace?.toLowerCase(),
      project: file.project,
    }));
  const byName = groupBy(objects, ({ name }) => name);
  const standIns: DerivedSymbol[] = [];

  function named(name: SqlName, action: Action): SqlObject[] {
    const [pattern, schema] = [name.name.toLowerCase(), name.schema?.toLowerCase()];
    const found = pattern.includes(HOLE) ? objects.filter((it) => fitsHoles(pattern, it.name)) : byName.get(pattern);
    const fitting = (found ?? []).filter(({ kind }) => KINDS[action].includes(kind));
    if (schema) return fitting.filter((it) => it.schema === undefined || fitsHoles(schema, it.schema));
    return narrow(fitting, (it) => it.schema === it.project.database?.defaultSchema.toLowerCase());
  }

  function find(name: SqlName, action: Action, from: Project): SqlObject[] {
    const found = named(name, action).filter(({ project }) => !project.isTest);
    const isIn = (names: readonly string[]) => (it: SqlObject) =>
      names.some((own) => own.toLowerCase() === it.project.database?.name.toLowerCase());
    if (name.database && !name.database.includes(HOLE)) return narrow(found, isIn([name.database]));
    const mapped = (config.databases ?? []).filter((it) =>
      it.projects?.some((key) => key === from.key || key === from.repo),
    );
    const own = found.filter(({ project }) => project.kind !== "database" && projects.runTogether(from, project));
    if (own.length > 0) return narrow(own, ({ project }) => projects.closure(from).has(project));
    if (mapped.length > 0) return found.filter(isIn(mapped.map((database) => database.name)));
    return narrow(found, ({ project }) => project.repo === from.repo);
  }

  function standIn(name: SqlName, { holder: { file }, at }: Place): void {
    const { project } = file;
    if (find(name, "reads", project).some((it) => it.project.kind === "database" || it.project === project)) return;
    const id = `sql ${project.key} ${name.schema ? `${name.schema}/` : ""}${name.name}#`;
    const object: SqlObject = {
      id,
      kind: "table",
      name: name.name.toLowerCase(),
      schema: name.schema?.toLowerCase(),
      project,
    };
    objects.push(object);
    append(byName, object.name, object);
    const extent = { file, line: at.line, column: at.column, startLine: at.line, endLine: at.line };
    standIns.push({ id, kind: "table", name: writtenName(name), shortName: name.name, project, extents: [extent] });
  }

  return {
    find,
    standIn,
    standIns,
    declaresTables: objects.some(({ kind, project }) => kind === "table" && !project.isTest),
  };
}

export function writtenName({ schema, name }: SqlName): string {
  return schema ? `${schema}.${name}` : name;
}

function narrow<Item>(items: readonly Item[], isPreferred: (item: Item) => boolean): Item[] {
  const preferred = items.filter(isPreferred);
  return preferred.length > 0 ? preferred : [...items];
}

import type { Position } from "../../../schemas/expression.ts";
import type { SqlAccess, SqlName } from "../../../schemas/sql-facts.ts";

/** A name in the place of a table. */
export interface Source extends Position {
  readonly name: SqlName;
  readonly alias: string | undefined;
  /** How many queries enclose it. */
  readonly depth: number;
  /** The target of UPDATE or DELETE may repeat a table of its FROM clause. */
  readonly mayBeAlias?: boolean;
}

/** A named query over the sources from `first` up to `last`. */
export interface Relation {
  readonly kind: "common" | "derived";
  name: string | undefined;
  readonly first: number;
  last: number;
}

/** Follows each target through aliases and named queries to the table that is written; other sources are read. */
export function resolveTargets(
  targets: readonly Source[],
  sources: readonly Source[],
  relations: readonly Relation[],
): SqlAccess[] {
  const common = relations.filter(({ kind }) => kind === "common").toReversed();
  const byName = new Map(common.map((relation) => [relation.name?.toLowerCase(), relation]));
  const commonTable = (source: Source, index: number): Relation | undefined => {
    const relation = byName.get(source.name.name.toLowerCase());
    return relation && relation.first <= index && isCalled(source, relation.name) ? relation : undefined;
  };
  const written = new Set<Source>();
  const repeated = new Set<Source>();

  for (const target of targets) {
    const inFrom = target.mayBeAlias ? sourceInFrom(target, sources) : undefined;
    let table: Source | undefined = inFrom ?? target;
    if (inFrom && inFrom.alias === undefined) {
      repeated.add(inFrom);
      table = target;
    }
    let relation =
      target.mayBeAlias && !inFrom
        ? relations.find((each) => isCalled(target, each.name))
        : commonTable(table, sources.length);
    // A write to a named query goes to its first table. The count bounds a query that names itself.
    for (let steps = 0; relation && table && steps <= relations.length; steps++) {
      const { first, last } = relation;
      table = first < last ? sources[first] : undefined;
      relation = table && commonTable(table, first);
    }
    if (table && !relation) written.add(table);
  }

  const read = sources.filter((each, index) => !written.has(each) && !repeated.has(each) && !commonTable(each, index));
  return [...accessesOf("writes", [...written]), ...accessesOf("reads", read)];
}

function sourceInFrom(target: Source, sources: readonly Source[]): Source | undefined {
  const beside = sources.filter(({ depth }) => depth === target.depth);
  return (
    beside.find(({ alias }) => isCalled(target, alias)) ?? beside.find(({ name }) => isSameTable(name, target.name))
  );
}

function isCalled({ name }: Source, text: string | undefined): boolean {
  return name.schema === undefined && name.database === undefined && name.name.toLowerCase() === text?.toLowerCase();
}

function isSameTable(a: SqlName, b: SqlName): boolean {
  const same = (x: string | undefined, y: string | undefined): boolean => x?.toLowerCase() === y?.toLowerCase();
  return same(a.name, b.name) && same(a.database, b.database) && (!a.schema || !b.schema || same(a.schema, b.schema));
}

/** Temporary tables and table variables are not tables. */
function accessesOf(action: SqlAccess["action"], sources: readonly Source[]): SqlAccess[] {
  return sources
    .filter(({ name }) => !/^[#@]/.test(name.name))
    .map(({ name, line, column }) => ({ action, name, line, column }));
}

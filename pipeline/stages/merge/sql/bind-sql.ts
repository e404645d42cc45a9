import type { BoundEstate, BoundFile, Declaration, Project, UnresolvedUse, Use } from "../../../../schemas/bound.ts";
import type { Config } from "../../../../schemas/config.ts";
import type { Diagnostic, Estate, FileKey } from "../../../../schemas/estate.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import type { SqlFacts, SqlReference } from "../../../../schemas/sql-facts.ts";
import { compareText } from "../../../text/compare-text.ts";
import { bindColumns } from "./bind-columns.ts";
import { buildCatalogue, isCurrent } from "./build-catalogue.ts";
import { declareEntry, declareFile, entryId, fileId } from "./declare-entry.ts";
import { type Database, findDatabases, repoOf } from "./find-databases.ts";
import { printName } from "./print-name.ts";
import { type BuiltDatabase, type Resolution, resolveReference } from "./resolve-reference.ts";

interface OpenFile extends BoundFile {
  readonly declarations: Declaration[];
  readonly uses: Use[];
  readonly unresolved: UnresolvedUse[];
  readonly counts: Record<Resolution["kind"], number>;
}

export function bindSql(estate: Estate, facts: SqlFacts, config: Config): BoundEstate {
  const diagnostics: Diagnostic[] = [...facts.diagnostics];
  const found = findDatabases(estate, facts, config.databases ?? [], diagnostics);
  const databases = found.map((database) => build(database, found, diagnostics));
  return {
    projects: databases.map(projectOf).toSorted((a, b) => compareText(a.key, b.key)),
    files: databases.flatMap((each) => bindDatabase(each, databases)).toSorted((a, b) => compareText(a.file, b.file)),
    diagnostics,
  };
}

function build(database: Database, all: readonly Database[], diagnostics: Diagnostic[]): BuiltDatabase {
  const changes = database.scripts.flatMap(({ script }) => script.changes);
  const used = changes.flatMap((change) => (change.kind === "use" ? change.database : []));
  const names = [database.name, ...database.projects.map(({ name }) => name), ...used];
  const referenced = new Set(database.projects.flatMap(({ references }) => references));
  return {
    ...database,
    catalogue: buildCatalogue(database, diagnostics),
    aliases: new Set(names.map((name) => name.toLowerCase())),
    references: all
      .filter((other) => other !== database && other.projects.some(({ file }) => referenced.has(file.toLowerCase())))
      .map(({ key }) => key),
  };
}

function projectOf({ key, name, defaultSchema, folder, references, scripts }: BuiltDatabase): Project {
  const repo = repoOf(folder);
  const isTest = scripts.every((script) => script.isTest);
  return {
    key,
    kind: "database",
    repo,
    folder: folder.slice(repo.length + 1),
    references,
    packages: [],
    isTest,
    entryFiles: [],
    database: { name, defaultSchema },
  };
}

function bindDatabase(database: BuiltDatabase, all: readonly BuiltDatabase[]): BoundFile[] {
  const files = new Map<FileKey, OpenFile>();
  for (const each of database.scripts) {
    const { file, script } = each;
    const counts = { bound: 0, candidates: 0, external: 0, unresolved: 0 };
    const declarations = [declareFile(file, script)];
    const open: OpenFile = { file, project: database.key, declarations, uses: [], unresolved: [], counts };
    files.set(file, open);
    for (const reference of isCurrent(each) ? script.references : []) {
      record(open, fileId(file), reference, resolveReference(reference, undefined, database, all));
    }
  }
  for (const entry of database.catalogue.entries.values()) {
    for (const [file, declaration] of declareEntry(database, entry, bindColumns(entry, database, all)))
      files.get(file)?.declarations.push(declaration);
    for (const reference of entry.references) {
      const open = files.get(reference.file);
      const resolution = resolveReference(reference, entry.name.schema, database, all);
      // The use that leads from a table to its trigger stands at the trigger's name, as a use does at its target's.
      const { line, column } = reference.action === "triggered_by" ? entry : reference;
      if (open) record(open, entryId(database, entry), { ...reference, line, column }, resolution);
    }
  }
  return [...files.values()];
}

function record(file: OpenFile, from: SymbolId, reference: SqlReference, resolution: Resolution): void {
  const { line, column } = reference;
  file.counts[resolution.kind]++;
  switch (resolution.kind) {
    case "bound": {
      const use = useOf(from, resolution.target, reference);
      file.uses.push(reference.dynamic ? { ...use, confidence: "inferred", rule: "dynamic_sql" } : use);
      return;
    }
    case "candidates":
      for (const target of resolution.targets) {
        file.uses.push({ ...useOf(from, target, reference), confidence: "possible", rule: resolution.rule });
      }
      return;
    case "unresolved": {
      const { relation } = useOf(from, from, reference);
      file.unresolved.push({
        from,
        name: printName(reference.name),
        relation,
        reason: resolution.reason,
        line,
        column,
      });
      return;
    }
    case "external":
      return;
  }
}

function useOf(from: SymbolId, target: SymbolId, { action, line, column, given }: SqlReference): Use {
  if (action === "triggered_by") return { from: target, target: from, relation: "triggers", line, column };
  return {
    from,
    target,
    relation: action === "synonym_for" || action === "type" ? "references" : action,
    line,
    column,
    ...(given && { given }),
  };
}

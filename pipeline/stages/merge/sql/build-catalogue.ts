import type { Diagnostic, FileKey } from "../../../../schemas/estate.ts";
import { type AlterTable, applyChange, type Catalogue, entryKey } from "./catalogue.ts";
import type { Database, Script } from "./find-databases.ts";
import { printName } from "./print-name.ts";
import { compareMigrations, isMigration, undoesMigration } from "./script-order.ts";

/** The database as it is today. A schema project outranks other scripts, and those outrank the scripts of tests. */
export function buildCatalogue({ scripts, defaultSchema }: Database, diagnostics: Diagnostic[]): Catalogue {
  const replay = (own: readonly Script[]): Catalogue => {
    const catalogue: Catalogue = { defaultSchema, entries: new Map() };
    const forward = own.filter(({ file }) => !undoesMigration(file));
    declare(
      catalogue,
      forward.filter(({ file }) => !isMigration(file)),
      diagnostics,
    );
    const migrations = forward.filter(({ file }) => isMigration(file));
    for (const { file, script } of migrations.toSorted((a, b) => compareMigrations(a.file, b.file))) {
      for (const change of script.changes) applyChange(catalogue, file, change);
    }
    return catalogue;
  };
  const loose = scripts.filter(({ project }) => !project);
  const declared: Catalogue = { defaultSchema, entries: new Map() };
  declare(
    declared,
    scripts.filter(({ project }) => project).toSorted((a, b) => rank(a) - rank(b)),
    diagnostics,
  );
  const layers = [
    replay(loose.filter(({ isTest }) => isTest)),
    replay(loose.filter(({ isTest }) => !isTest)),
    declared,
  ];
  return { defaultSchema, entries: new Map(layers.flatMap(({ entries }) => [...entries])) };
}

/** Whether a script's statements outside any object are today's, and not history. */
export function isCurrent({ file, project }: Script): boolean {
  return rank({ file, project }) === 0 || (!isMigration(file) && !undoesMigration(file));
}

function rank({ file, project }: Pick<Script, "file" | "project">): number {
  if (project?.listed.has(file.toLowerCase())) return 0;
  return isMigration(file) || /\/(migrations?|scripts)\//i.test(file.slice(project?.folder.length)) ? 2 : 1;
}

/**
 * Scripts without an order: each may drop or rename only what it made itself, the first to define an object keeps it,
 * and all may add to a table.
 */
function declare(catalogue: Catalogue, scripts: readonly Script[], diagnostics: Diagnostic[]): void {
  const additions: { readonly file: FileKey; readonly change: AlterTable }[] = [];
  for (const { file, script } of scripts) {
    const own: Catalogue = { defaultSchema: catalogue.defaultSchema, entries: new Map() };
    for (const change of script.changes) {
      if (change.kind === "alter_table" && !own.entries.has(entryKey(own, change.name))) {
        additions.push({ file, change });
      }
      applyChange(own, file, change);
    }
    for (const [key, entry] of own.entries) {
      const first = catalogue.entries.get(key);
      if (!first) catalogue.entries.set(key, entry);
      else if (!isMigration(file)) {
        const message = `${printName(entry.name)} is also defined in ${first.file}, which is the definition used.`;
        diagnostics.push({ file, line: entry.line, code: "duplicate_definition", message });
      }
    }
  }
  for (const { file, change } of additions) {
    const existing = catalogue.entries.get(entryKey(catalogue, change.name))?.columns ?? [];
    const columns = change.columns.filter(
      ({ name }) => !existing.some((each) => each.name.toLowerCase() === name.toLowerCase()),
    );
    applyChange(catalogue, file, { ...change, columns, droppedColumns: [], droppedConstraints: [] });
  }
}

import type { Config } from "../../../../schemas/config.ts";
import type { Diagnostic, Estate, FileKey } from "../../../../schemas/estate.ts";
import type { SqlFacts, SqlScript } from "../../../../schemas/sql-facts.ts";
import { isSystemName } from "../../../text/sql/built-ins.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { readSchemaProjects, type SchemaProject } from "./read-schema-projects.ts";
import { seriesOf } from "./script-order.ts";

type DatabaseSetting = NonNullable<Config["databases"]>[number];

export interface Script {
  readonly file: FileKey;
  readonly script: SqlScript;
  readonly isTest: boolean;
  /** The schema project in whose folder it lies. */
  readonly project: SchemaProject | undefined;
}

export interface Database {
  /** Unique in the estate. */
  readonly key: string;
  /** What a three-part name would call it. */
  readonly name: string;
  /** With its repository. */
  readonly folder: string;
  readonly defaultSchema: string;
  readonly projects: readonly SchemaProject[];
  readonly scripts: readonly Script[];
}

/** What a script's database is known by: its setting, else its schema project, else its repository's name. */
type Owner = DatabaseSetting | SchemaProject | string;

/** Scripts in another repository must share this many objects with a schema project to count as building it. */
const SHARED_ACROSS_REPOS = 3;

export function findDatabases(
  estate: Estate,
  facts: SqlFacts,
  settings: readonly DatabaseSetting[],
  diagnostics: Diagnostic[],
): Database[] {
  const projects = readSchemaProjects(estate, diagnostics);
  const tests = new Set(estate.files.filter(({ role }) => role === "test").map(({ key }) => key));
  const scripts = facts.scripts.map(({ file, script }): Script => {
    return { file, script, isTest: tests.has(file), project: innermost(projects, file, ({ folder }) => [folder]) };
  });
  const settingOf = (file: FileKey): DatabaseSetting | undefined =>
    innermost(settings, file, (each) => each.folders ?? []);
  const ownerOf = (project: SchemaProject): Owner =>
    settingOf(project.file) ?? settings.find((each) => !each.folders && each.name === project.name) ?? project;

  const inProjects = groupBy(scripts, ({ project }) => project);
  const defined = new Map(projects.map((project) => [project, changedNames(inProjects.get(project) ?? [])]));
  const series = groupBy(inProjects.get(undefined) ?? [], ({ file }) => seriesOf(file));
  const built = new Map([...series].map(([folder, steps]) => [folder, projectBuiltBy(folder, steps, defined)]));

  const owned = groupBy(scripts, ({ file, project }): Owner => {
    const home = project ?? built.get(seriesOf(file));
    const repo = repoOf(file);
    const named = settings.find((each) => !each.folders && each.name === repo);
    return settingOf(file) ?? (home ? ownerOf(home) : (named ?? repo));
  });
  return [...owned].map(([owner, own]) => {
    const ownProjects = [...new Set(own.flatMap(({ project }) => project ?? []))];
    const repo = repoOf(own[0]?.file ?? "");
    return {
      key: keyOf(owner, [...owned.keys()]),
      name: nameOf(owner),
      folder: ownProjects[0]?.folder ?? repo,
      defaultSchema:
        (typeof owner === "string" ? undefined : owner.defaultSchema) ?? ownProjects[0]?.defaultSchema ?? "dbo",
      projects: ownProjects,
      scripts: own,
    };
  });
}

/** The schema project that holds at least half of the objects that a folder of scripts changes. */
function projectBuiltBy(
  folder: string,
  steps: readonly Script[],
  defined: ReadonlyMap<SchemaProject, ReadonlySet<string>>,
): SchemaProject | undefined {
  const changed = changedNames(steps);
  const named = steps
    .flatMap(({ script }) => script.references)
    .filter(({ action, name }) => action !== "executes" && !isSystemName(name))
    .map(({ name }) => name.name.toLowerCase());
  const names = [...(changed.size > 0 ? changed : new Set(named))];
  const matches = [...defined]
    .map(([project, own]) => ({
      project,
      shared: names.filter((name) => own.has(name)).length,
      isNear: project.repo === repoOf(folder),
    }))
    .filter(({ shared, isNear }) => shared * 2 >= names.length && (isNear || shared >= SHARED_ACROSS_REPOS));
  return matches.toSorted((a, b) => Number(b.isNear) - Number(a.isNear) || b.shared - a.shared)[0]?.project;
}

/** Of the objects that the scripts define or alter, and do not drop again. */
function changedNames(scripts: readonly Script[]): ReadonlySet<string> {
  const names = new Set<string>();
  for (const change of scripts.flatMap(({ script }) => script.changes)) {
    if (change.kind === "define") names.add(change.object.name.name.toLowerCase());
    else if (change.kind === "alter_table") names.add(change.name.name.toLowerCase());
    else if (change.kind === "drop" || change.kind === "rename") names.delete(change.name.name.toLowerCase());
  }
  return names;
}

function nameOf(owner: Owner): string {
  return typeof owner === "string" ? owner : owner.name;
}

/** Namesakes are told apart by where they lie. A configured name is never changed. */
function keyOf(owner: Owner, owners: readonly Owner[]): string {
  const name = nameOf(owner);
  if (!owners.some((other) => other !== owner && nameOf(other).toLowerCase() === name.toLowerCase())) return name;
  if (typeof owner === "string") return `${owner}/`;
  return "file" in owner ? `${owner.folder}/${name}` : name;
}

export function repoOf(file: FileKey): string {
  return file.split("/", 1)[0] ?? file;
}

function innermost<T>(items: readonly T[], file: FileKey, foldersOf: (item: T) => readonly string[]): T | undefined {
  return items
    .flatMap((item) => foldersOf(item).map((folder) => ({ item, prefix: folder.replace(/\/?$/, "/") })))
    .filter(({ prefix }) => file.startsWith(prefix))
    .toSorted((a, b) => b.prefix.length - a.prefix.length)[0]?.item;
}

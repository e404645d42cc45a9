import type { BoundEstate, Project } from "../../../../schemas/bound.ts";
import type { Estate, FileKey, SourceFile } from "../../../../schemas/estate.ts";
import { isScriptLanguage } from "../../../../schemas/vocabulary.ts";
import { compareText } from "../../../text/compare-text.ts";
import type { FindEarlier, RunJob } from "../job.ts";
import { bindProject } from "./bind-project.ts";
import { joinFiles } from "./join-files.ts";
import { autoImports } from "./projects/auto-imports.ts";
import { entryFiles } from "./projects/entry-files.ts";
import { estateTree } from "./projects/estate-tree.ts";
import { findProjects, type ScriptProject } from "./projects/find-projects.ts";
import { findTemplates } from "./projects/find-templates.ts";
import { importClosure } from "./projects/import-closure.ts";
import { importResolver } from "./projects/import-resolver.ts";
import { readManifests } from "./projects/read-manifests.ts";
import { scanImports } from "./projects/scan-imports.ts";
import type { ScriptSource } from "./script-job.ts";

type Sources = ReadonlyMap<FileKey, ScriptSource>;

/** Imports are resolved here, without the compiler, so that a cached project costs no parsing. */
export async function extractScripts(estate: Estate, runJob: RunJob, findEarlier?: FindEarlier): Promise<BoundEstate> {
  const scripts = estate.files.filter(isAnalysedScript);
  if (scripts.length === 0) return { projects: [], files: [], diagnostics: [] };

  const tree = estateTree(estate, scripts);
  const manifests = readManifests(tree);
  const resolve = importResolver(tree, manifests);
  const pages = new Map(estate.files.filter((file) => file.language === "html").map((file) => [file.key, file]));
  const projects = findProjects(tree, scripts, manifests);
  const sources = new Map<FileKey, ScriptSource>();
  for (const { files } of projects) {
    const offered = autoImports(files);
    for (const file of files) {
      const { key, text, hash } = file;
      const imports = [...importsOf(file, resolve), ...offered(file)];
      sources.set(key, { key, text, hash, imports, templates: findTemplates(tree, file, pages) });
    }
  }
  const owners = new Map(projects.flatMap(({ key, files }) => files.map((file) => [file.key, key] as const)));

  // The largest starts first, so that the others fill the remaining workers meanwhile.
  const bySize = projects.toSorted((a, b) => b.files.length - a.files.length);
  const binding = Promise.all(
    bySize.map(({ key, files }) => {
      const own = files.map((file) => file.key);
      return bindProject({ project: key, own, sources: importClosure(own, sources) }, runJob, findEarlier);
    }),
  );
  // Several projects may lie under one manifest.
  const entries = new Map(manifests.map((manifest) => [manifest, entryFiles(tree, manifest)]));
  const described = projects.map((project): Project => ({
    key: project.key,
    kind: "script",
    repo: project.repo,
    folder: project.folder,
    references: referencesOf(project, sources, owners),
    packages: Object.keys(project.manifest?.dependencies ?? {})
      .filter((name) => !manifests.some((manifest) => manifest.name === name && manifest !== project.manifest))
      .sort(compareText),
    isTest: project.files.every((file) => file.role === "test"),
    entryFiles: (project.manifest && entries.get(project.manifest))?.filter(isIn(project, owners)) ?? [],
  }));
  const results = await binding;
  return {
    projects: described,
    files: joinFiles(results.flatMap((result) => result.files)),
    diagnostics: [...tree.diagnostics, ...results.flatMap((result) => result.diagnostics)].sort((a, b) =>
      compareText(a.file, b.file),
    ),
  };
}

function isAnalysedScript({ language, role }: SourceFile): boolean {
  return isScriptLanguage(language) && role !== "vendored" && role !== "minified";
}

function isIn(project: ScriptProject, owners: ReadonlyMap<FileKey, string>): (file: FileKey) => boolean {
  return (file) => owners.get(file) === project.key;
}

function importsOf(
  { key, text }: SourceFile,
  resolve: (specifier: string, from: FileKey) => FileKey | undefined,
): ScriptSource["imports"] {
  return scanImports(key, text).flatMap((specifier) => {
    const file = resolve(specifier, key);
    return file === undefined ? [] : [[specifier, file] as const];
  });
}

function referencesOf(project: ScriptProject, sources: Sources, owners: ReadonlyMap<FileKey, string>): string[] {
  const imported = project.files.flatMap((file) => sources.get(file.key)?.imports ?? []);
  const keys = new Set(imported.flatMap(([, file]) => owners.get(file) ?? []));
  keys.delete(project.key);
  return [...keys].sort(compareText);
}

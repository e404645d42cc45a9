import { posix } from "node:path";
import type { CSharpProject, NamedTypeSyntax, UsingFact } from "../../../../schemas/csharp-facts.ts";
import type { Diagnostic, Estate, FileKey, SourceFile } from "../../../../schemas/estate.ts";
import { compareText } from "../../../text/compare-text.ts";
import { hasWildcard, matchGlob } from "../../../text/match-glob.ts";
import {
  type Evaluation,
  evaluateProject,
  included,
  projectFileFinder,
  resolvePath,
  split,
} from "./evaluate-project.ts";
import { linkProjects, type ProjectFile } from "./link-projects.ts";
import { frameworkSymbols, implicitUsings } from "./sdk-defaults.ts";

export interface Compilation {
  readonly project: CSharpProject;
  readonly defines: readonly string[];
  readonly rootNamespace: string;
}

interface ProjectLayout {
  readonly compilations: readonly Compilation[];
  /** For each source file, the projects that compile it, its own first. */
  readonly owners: ReadonlyMap<SourceFile, readonly Compilation[]>;
  readonly diagnostics: readonly Diagnostic[];
}

const TEST_PACKAGE = /^(Microsoft\.NET\.Test\.Sdk|xunit|nunit|MSTest|TUnit|Microsoft\.VisualStudio\.QualityTools)\b/i;

export function readProjects(estate: Estate): ProjectLayout {
  const fileAt = projectFileFinder(estate.files);
  const diagnostics = new Map<FileKey, Diagnostic>();
  const report = (diagnostic: Diagnostic): void => void diagnostics.set(diagnostic.file, diagnostic);
  const manifests = estate.files.filter((file) => /\.csproj$/i.test(file.path));
  const plainKey = (file: SourceFile): string => `${file.repo}/${posix.parse(file.path).name}`;
  const projectFiles = manifests.map((file): ProjectFile => {
    const isShared = manifests.some((other) => other !== file && plainKey(other) === plainKey(file));
    return {
      ...evaluateProject(file, fileAt, report),
      file,
      key: isShared ? file.key.replace(/\.csproj$/i, "") : plainKey(file),
      folder: posix.dirname(file.key),
    };
  });
  const referencesOf = linkProjects(projectFiles, estate, report);
  const projects = projectFiles.map((it) => ({
    folder: it.folder,
    compiles: compileRule(it),
    compilation: toCompilation(it, referencesOf(it)),
  }));
  projects.sort((a, b) => b.folder.length - a.folder.length);

  const loose = new Map<string, Compilation>();
  const owners = new Map<SourceFile, Compilation[]>();
  for (const file of estate.files) {
    if (file.language !== "csharp" && file.language !== "razor") continue;
    const home = projects.find(({ folder }) => file.key.startsWith(`${folder}/`));
    const isHome = (it: { folder: string }): boolean => it.folder === home?.folder;
    const compiling = projects.filter((it) => it.compiles(file, isHome(it)));
    const found = [...compiling.filter(isHome), ...compiling.filter((it) => !isHome(it))].map((it) => it.compilation);
    if (found.length > 0) owners.set(file, found);
    else if (home) {
      const message = `${home.compilation.project.key} leaves this file out of its build, so it was not read.`;
      diagnostics.set(file.key, { file: file.key, line: null, code: "not_compiled", message });
    } else {
      const compilation = loose.get(file.repo) ?? looseCompilation(file.repo, projectFiles);
      loose.set(file.repo, compilation);
      owners.set(file, [compilation]);
    }
  }
  const compilations = [...projects.map((it) => it.compilation), ...loose.values()];
  compilations.sort((a, b) => compareText(a.project.key, b.project.key));
  return { compilations, owners, diagnostics: [...diagnostics.values()] };
}

function packagesOf(project: Evaluation): string[] {
  return included(project, "PackageReference", "GlobalPackageReference", "FrameworkReference", "Reference");
}

function compileRule(project: ProjectFile): (file: SourceFile, isHome: boolean) => boolean {
  const matcher = (list: string | undefined): ((key: string) => boolean) => {
    const paths = split(list).map((it) => resolvePath(project.folder, it).toLowerCase());
    const exact = new Set(paths);
    const globs = paths.filter(hasWildcard).map(matchGlob);
    return (key) => exact.has(key) || globs.some((matches) => matches(key));
  };
  const rules = project.items
    .filter((item) => item.type === "Compile")
    .map(({ metadata }) => ({
      includes: matcher(metadata.Include),
      excludes: matcher(metadata.Exclude),
      removes: matcher(metadata.Remove),
    }));
  const disabled = ["enabledefaultitems", "enabledefaultcompileitems"].some(
    (name) => project.properties.get(name)?.toLowerCase() === "false",
  );
  const byDefault = project.sdk ? !disabled : rules.length === 0;
  return (file, isHome) => {
    if (file.language === "razor") return isHome;
    const key = file.key.toLowerCase();
    return rules.reduce(
      (compiled, rule) => (compiled || (rule.includes(key) && !rule.excludes(key))) && !rule.removes(key),
      isHome && byDefault,
    );
  };
}

function toCompilation(project: ProjectFile, references: readonly string[]): Compilation {
  const { properties, file, sdk } = project;
  const packages = [...new Set([...split(sdk).map((it) => it.replace(/\/.*/, "")), ...packagesOf(project)])];
  const isImplicit = /^(enable|true)$/i.test(properties.get("implicitusings") ?? "");
  let usings = (isImplicit ? implicitUsings(sdk) : []).map((name) => ({ name, fact: usingOf(name) }));
  for (const { type, metadata } of project.items) {
    if (type !== "Using") continue;
    const isStatic = metadata.Static?.toLowerCase() === "true" || undefined;
    usings = usings.filter(({ name }) => !split(metadata.Remove).includes(name));
    for (const name of split(metadata.Include))
      usings.push({ name, fact: { ...usingOf(name), alias: metadata.Alias, isStatic } });
  }
  const defines = [
    ...split(properties.get("defineconstants")),
    ...frameworkSymbols(properties.get("targetframework") ?? ""),
  ];
  const name = properties.get("msbuildprojectname") ?? "";
  return {
    project: {
      key: project.key,
      kind: "dotnet",
      repo: file.repo,
      folder: project.folder.slice(file.repo.length + 1),
      references,
      packages: packages.sort(compareText),
      isTest: properties.get("istestproject")?.toLowerCase() === "true" || packages.some((it) => TEST_PACKAGE.test(it)),
      entryFiles: [],
      usings: usings.map((it) => it.fact),
    },
    defines: [...new Set(["DEBUG", "TRACE", ...defines])].sort(compareText),
    rootNamespace: properties.get("rootnamespace") || name.replace(/[^\p{L}\d_.]/gu, "_"),
  };
}

/** Files outside every project see all the projects of their repository. */
function looseCompilation(repo: string, projects: readonly ProjectFile[]): Compilation {
  const references = projects.filter((it) => it.file.repo === repo).map((it) => it.key);
  const key = references.includes(`${repo}/${repo}`) ? `${repo}/_` : `${repo}/${repo}`;
  const usings = implicitUsings("Microsoft.NET.Sdk.Web").map(usingOf);
  return {
    project: { key, kind: "dotnet", repo, folder: "", references, packages: [], isTest: false, entryFiles: [], usings },
    defines: ["DEBUG", "TRACE"],
    rootNamespace: repo.replace(/[^\p{L}\d_.]/gu, "_"),
  };
}

export function usingOf(dotted: string): UsingFact {
  const [first = "", ...rest] = dotted.replace(/^global::/, "").split(".");
  const root: NamedTypeSyntax = { kind: "named", name: first, at: 0 };
  return { target: rest.reduce((on, name): NamedTypeSyntax => ({ kind: "named", name, at: 0, on }), root) };
}

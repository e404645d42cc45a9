import { posix } from "node:path";
import type { Diagnostic, Estate, SourceFile } from "../../../../schemas/estate.ts";
import { compareText } from "../../../text/compare-text.ts";
import { foldPath } from "../../../text/fold-path.ts";
import { type Evaluation, included, resolvePath } from "./evaluate-project.ts";
import { readXml } from "./read-xml.ts";

export interface ProjectFile extends Evaluation {
  readonly file: SourceFile;
  readonly key: string;
  /** `repo/folder` */
  readonly folder: string;
}

type Report = (diagnostic: Diagnostic) => void;

/** Gives the keys of the projects that a project references: by path, as a package or as an assembly. */
export function linkProjects(
  all: readonly ProjectFile[],
  estate: Estate,
  report: Report,
): (project: ProjectFile) => string[] {
  const assemblies = byName(all.map((it) => [assemblyOf(it), it]));
  const packages = byName(all.filter(isPackable).map((it) => [it.properties.get("packageid") || assemblyOf(it), it]));
  const specified = estate.files
    .filter((it) => /\.nuspec$/i.test(it.path))
    .flatMap((it) => readNuspec(it, all, report));

  return (project) => {
    /** Of several that could be meant, the project's own repository's; else none, and a diagnostic. */
    const single = (name: string, found: readonly ProjectFile[] = []): ProjectFile[] => {
      const others = found.filter((it) => it !== project);
      const near = others.length > 1 ? others.filter((it) => it.file.repo === project.file.repo) : others;
      if (near.length === 1 || others.length === 0) return near;
      const message = `${name} could be ${others.map((it) => it.key).join(" or ")}, so its code is not linked.`;
      report({ file: project.file.key, line: null, code: "ambiguous_reference", message });
      return [];
    };
    const byPackage = (name: string): readonly ProjectFile[] =>
      specified.find(({ id }) => id === name.toLowerCase())?.projects ?? single(name, packages.get(name.toLowerCase()));
    const found = [
      ...included(project, "ProjectReference").flatMap((path) => single(path, byPath(project, path, all, estate))),
      ...included(project, "PackageReference", "GlobalPackageReference").flatMap(byPackage),
      ...included(project, "Reference").flatMap((name) => single(name, assemblies.get(name.toLowerCase()))),
    ];
    return [...new Set(found.filter((it) => it !== project).map((it) => it.key))].toSorted(compareText);
  };
}

function byName(entries: readonly (readonly [string, ProjectFile])[]): Map<string, ProjectFile[]> {
  const named = new Map<string, ProjectFile[]>();
  for (const [name, project] of entries)
    named.set(name.toLowerCase(), [...(named.get(name.toLowerCase()) ?? []), project]);
  return named;
}

function assemblyOf({ properties }: ProjectFile): string {
  return properties.get("assemblyname") || (properties.get("msbuildprojectname") ?? "");
}

/** A web application is no package unless it says so. */
function isPackable({ properties, sdk }: ProjectFile): boolean {
  const stated = properties.get("ispackable")?.toLowerCase();
  return stated ? stated === "true" : properties.has("packageid") || !sdk.startsWith("Microsoft.NET.Sdk.Web");
}

/** The project at that path, also behind a submodule; else those whose path ends most like it. */
function byPath(project: ProjectFile, written: string, all: readonly ProjectFile[], estate: Estate): ProjectFile[] {
  const { repo } = project.file;
  const path = resolvePath(project.folder, written).toLowerCase();
  const submodules = estate.repos.find((it) => it.name === repo)?.submodules ?? [];
  const submodule = submodules.find((it) => path.startsWith(`${repo}/${it.path}/`.toLowerCase()));
  const key = submodule ? submodule.repo.toLowerCase() + path.slice(`${repo}/${submodule.path}`.length) : path;
  // A sibling repository may be checked out under another name than the reference expects.
  const segments = key.split("/");
  for (let start = 0; start < segments.length; start++) {
    const tail = `/${segments.slice(start).join("/")}`;
    const found = all.filter((it) => {
      const own = `/${it.file.key.toLowerCase()}`;
      return it !== project && (start === 0 ? own === tail : own.endsWith(tail));
    });
    if (found.length > 0) return found;
  }
  return [];
}

/** A `.nuspec` packs the assemblies that it lists, else the project that names it or lies beside it. */
function readNuspec(
  file: SourceFile,
  all: readonly ProjectFile[],
  report: Report,
): { readonly id: string; readonly projects: readonly ProjectFile[] }[] {
  const sections = readXml(file, report)?.children ?? [];
  const entries = sections.flatMap((it) => it.children);
  const id = entries.find((it) => it.name === "id")?.text.toLowerCase();
  const sources = entries.map((it) => posix.basename(resolvePath("", it.attributes.src ?? "")).toLowerCase());
  const near = all.filter((it) => it.file.repo === file.repo);
  const projects = [
    near.filter((it) =>
      ["dll", "*"].some((extension) => sources.includes(`${assemblyOf(it).toLowerCase()}.${extension}`)),
    ),
    near.filter((it) => foldPath(resolvePath(it.folder, it.properties.get("nuspecfile") ?? "")) === foldPath(file.key)),
    near.filter((it) => it.folder === posix.dirname(file.key)),
  ].find((found) => found.length > 0);
  return id && projects ? [{ id, projects }] : [];
}

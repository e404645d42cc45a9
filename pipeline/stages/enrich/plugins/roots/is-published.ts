import type { Project } from "../../../../../schemas/bound.ts";
import type { SourceFile } from "../../../../../schemas/estate.ts";
import { baseName } from "../../../../text/base-name.ts";
import type { Code } from "../../plugin.ts";
import { folderOf } from "../../../../text/folder-of.ts";
import { parseJson } from "../../../../text/parse-json.ts";
import { projectFolder } from "./root-of.ts";

/** Whether a project's manifest says that it goes to a registry. `isUsed`: another project of the estate uses it. */
export function isPublished(project: Project, isUsed: boolean, { estate }: Code): boolean {
  const folder = projectFolder(project);
  const above = estate.files.filter(
    ({ role, key }) => role === "config" && `${folder}/`.startsWith(`${folderOf(key)}/`),
  );
  const beside = above.filter(({ key }) => folderOf(key) === folder);
  if (project.kind === "dotnet") return isPacked(project, beside, above);
  const manifest = beside.find(({ key }) => key.endsWith("/package.json"));
  return project.kind === "script" && manifest !== undefined && isPublicPackage(fieldsOf(manifest), isUsed);
}

function fieldsOf({ text }: SourceFile): Record<string, unknown> {
  const json = parseJson(text);
  return typeof json === "object" ? { ...json } : {};
}

function isPublicPackage(fields: Record<string, unknown>, isUsed: boolean): boolean {
  const has = (...names: string[]): boolean => names.some((name) => fields[name] !== undefined);
  if (fields.private || !has("name")) return false;
  const scripts = Object.keys(fields.scripts ?? {});
  if (has("publishConfig", "files") || scripts.some((name) => /^(prepublish(Only)?|prepack)$/.test(name))) return true;
  // `npm init` writes `main` for every program, and workspace packages often forget `private`.
  return !isUsed && has("exports", "module", "types", "typings", "peerDependencies");
}

function isPacked(project: Project, beside: readonly SourceFile[], above: readonly SourceFile[]): boolean {
  const textOf = (files: readonly SourceFile[]): string =>
    files.map(({ text }) => text.replaceAll(/<!--[^]*?-->/g, "")).join("\n");
  const name = baseName(project.key);
  const projectFiles = beside.filter(({ key }) => key.endsWith(".csproj"));
  const named = projectFiles.filter(({ key }) => key.endsWith(`/${name}.csproj`));
  const own = textOf(named.length > 0 ? named : projectFiles);
  const shared = textOf(above.filter(({ key }) => /\/Directory\.Build\.(props|targets)$/i.test(key)));
  if (/<IsPackable>\s*false|<OutputType>\s*(Win)?Exe|Sdk="[^"]*\.(Web|Worker|BlazorWebAssembly)"/i.test(own))
    return false;
  if (/<(PackageId|PackageTags|PackageLicense\w+|PackageReadmeFile)\b/i.test(own)) return true;
  const packs = /<(IsPackable|GeneratePackageOnBuild)\b[^>]*>\s*true/i;
  return packs.test(own + shared) || beside.some(({ key }) => key.endsWith(".nuspec"));
}

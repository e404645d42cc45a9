import { posix } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { z } from "zod";
import type { Diagnostic, Estate, FileKey, SourceFile } from "../../../../schemas/estate.ts";
import { folderOf } from "../../../text/folder-of.ts";
import { projectPath } from "../../../text/project-path.ts";

export interface SchemaProject {
  readonly file: FileKey;
  readonly repo: string;
  readonly name: string;
  /** With its repository. */
  readonly folder: string;
  readonly defaultSchema: string | undefined;
  /** The scripts that it names, as lower-case keys. */
  readonly listed: ReadonlySet<string>;
  /** The project files that it names, as lower-case keys. */
  readonly references: readonly string[];
}

const Items = z.array(z.object({ Include: z.string().optional() }).catch({})).default([]);
const ProjectXml = z.object({
  Project: z
    .object({
      PropertyGroup: z.array(z.object({ DefaultSchema: z.string().optional() }).catch({})).default([]),
      ItemGroup: z.array(z.object({ Build: Items, ProjectReference: Items }).optional().catch(undefined)).default([]),
    })
    .optional()
    .catch(undefined),
});

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  isArray: (name) => ["PropertyGroup", "ItemGroup", "Build", "ProjectReference"].includes(name),
});

export function readSchemaProjects(estate: Estate, diagnostics: Diagnostic[]): SchemaProject[] {
  return estate.files.filter(isSchemaProject).map((source) => {
    const { key: file, repo } = source;
    const project = parse(source, diagnostics);
    const folder = folderOf(file);
    const paths = (item: "Build" | "ProjectReference"): string[] =>
      (project?.ItemGroup ?? [])
        .flatMap((group) => group?.[item] ?? [])
        .map(({ Include = "" }) => posix.join(folder, projectPath(Include)).toLowerCase());
    return {
      file,
      repo,
      folder,
      name: posix.parse(file).name,
      defaultSchema: project?.PropertyGroup.find((group) => group.DefaultSchema)?.DefaultSchema,
      listed: new Set(paths("Build")),
      references: paths("ProjectReference"),
    };
  });
}

function isSchemaProject({ path, text }: SourceFile): boolean {
  return /\.sqlproj$/i.test(path) || (/\.csproj$/i.test(path) && /Sdk="MSBuild\.Sdk\.SqlProj/i.test(text));
}

function parse({ key, text }: SourceFile, diagnostics: Diagnostic[]): z.infer<typeof ProjectXml>["Project"] {
  try {
    return ProjectXml.parse(parser.parse(text)).Project;
  } catch {
    const message = "The project file is not valid XML. The scripts in its folder are still read.";
    diagnostics.push({ file: key, line: null, code: "syntax_error", message });
    return undefined;
  }
}

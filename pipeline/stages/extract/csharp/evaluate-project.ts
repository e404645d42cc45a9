import { posix } from "node:path";
import type { Diagnostic, FileKey, SourceFile } from "../../../../schemas/estate.ts";
import { foldPath } from "../../../text/fold-path.ts";
import { projectPath } from "../../../text/project-path.ts";
import { readXml, type XmlElement } from "./read-xml.ts";
import { conditionHolds, expandProperties } from "./project-condition.ts";

interface Item {
  readonly type: string;
  /** Attributes and child elements, such as `Include` and `Alias`. */
  readonly metadata: Readonly<Record<string, string | undefined>>;
}

export interface Evaluation {
  /** Empty for an old-style project. */
  readonly sdk: string;
  /** By name in lower case. */
  readonly properties: ReadonlyMap<string, string>;
  readonly items: readonly Item[];
}

const MAX_IMPORTS = 500;
/** Of all the properties put into one project's text. A property may be set to twice itself. */
const MAX_EXPANDED = 5_000_000;

/** Paths in the result that start with `/` are file keys; others are relative to the project. */
export function evaluateProject(
  project: SourceFile,
  fileAt: (key: string) => SourceFile | undefined,
  report: (diagnostic: Diagnostic) => void,
): Evaluation {
  const folder = posix.dirname(project.key);
  const properties = new Map([
    ["configuration", "Debug"],
    ["platform", "AnyCPU"],
    ["msbuildprojectname", posix.parse(project.key).name],
    ["msbuildprojectdirectory", `/${folder}`],
  ]);
  const items: Item[] = [];
  const seen = new Set<FileKey>();
  let sdk = "";
  let expanded = 0;

  function refuse(message: string): void {
    report({ file: project.key, line: null, code: "too_deep", message });
  }

  function valueOf(name: string): string {
    const value = properties.get(name) ?? "";
    expanded += value.length;
    if (expanded <= MAX_EXPANDED) return value;
    refuse("Its properties expand to more than 5 million characters, so the later ones count as empty.");
    return "";
  }

  function above(start: string, name: string): SourceFile | undefined {
    return start === "." || start === "/"
      ? undefined
      : (fileAt(`${start}/${name}`) ?? above(posix.dirname(start), name));
  }

  function load(file: SourceFile | undefined): void {
    if (!file || seen.has(file.key)) return;
    if (seen.size > MAX_IMPORTS) return refuse(`It imports more than ${MAX_IMPORTS} files, and the rest are not read.`);
    seen.add(file.key);
    const root = readXml(file, report);
    if (file === project) sdk = root?.attributes.Sdk ?? "";
    for (const element of root?.children ?? []) visit(element, posix.dirname(file.key));
  }

  function visit(element: XmlElement, here: string): void {
    const expand = (text: string): string =>
      expandProperties(text, (name) => (name === "msbuildthisfiledirectory" ? `/${here}/` : valueOf(name)));
    // What cannot be decided is taken to hold, so that nothing goes unread; but a guess must not make code a test.
    const applies = (it: XmlElement): boolean =>
      conditionHolds(expand(it.attributes.Condition ?? "")) ??
      !/IsTestProject|Test\.Sdk|xunit|nunit/i.test(JSON.stringify(it));
    if (!applies(element)) return;
    const children = element.children.filter(applies);
    if (element.name === "Sdk") sdk ||= element.attributes.Name ?? "";
    else if (element.name === "Import") {
      const path = expand(element.attributes.Project ?? "");
      const inherited = /Get(?:PathOfFileAbove|DirectoryNameOfFileAbove).*?(Directory\.[\w.]+)/i.exec(path)?.[1];
      sdk ||= element.attributes.Sdk ?? "";
      load(inherited ? above(posix.dirname(here), inherited) : fileAt(resolvePath(here, path)));
    } else if (element.name === "Choose") for (const it of children[0]?.children ?? []) visit(it, here);
    else if (element.name === "PropertyGroup")
      for (const it of children) {
        properties.set(it.name.toLowerCase(), expand(it.text));
        // Of several target frameworks, the first is analysed.
        if (it.name === "TargetFrameworks")
          properties.set("targetframework", expand(it.text).split(";").find(Boolean) ?? "");
      }
    else if (element.name === "ItemGroup")
      for (const it of children) {
        const metadata = [
          ...Object.entries(it.attributes),
          ...it.children.map(({ name, text }) => [name, text] as const),
        ];
        items.push({
          type: it.name,
          metadata: Object.fromEntries(metadata.map(([name, text = ""]) => [name, expand(text)])),
        });
      }
  }

  load(above(folder, "Directory.Build.props"));
  load(above(folder, "Directory.Packages.props"));
  load(project);
  load(above(folder, "Directory.Build.targets"));
  const listed = fileAt(`${folder}/packages.config`);
  for (const { name, attributes } of (listed && readXml(listed, report)?.children) ?? [])
    if (name === "package") items.push({ type: "PackageReference", metadata: { Include: attributes.id } });
  return { sdk, properties, items };
}

/** Finds a file as Windows would, unless one has just that spelling. */
export function projectFileFinder(files: readonly SourceFile[]): (key: string) => SourceFile | undefined {
  const configs = files.filter(({ role }) => role === "config");
  const exact = new Map(configs.map((file) => [file.key, file]));
  const folded = new Map(configs.map((file) => [foldPath(file.key), file]));
  return (key) => exact.get(key) ?? folded.get(foldPath(key));
}

export function split(list: string | undefined): string[] {
  return (list ?? "")
    .split(";")
    .map((it) => it.trim())
    .filter(Boolean);
}

/** The items of these types that are included and not removed again. Assemblies name a version after a comma. */
export function included({ items }: Evaluation, ...types: readonly string[]): string[] {
  let names: string[] = [];
  for (const { type, metadata } of items) {
    if (!types.includes(type)) continue;
    const removed = split(metadata.Remove?.toLowerCase());
    const added = split(metadata.Include).map((it) => (type === "Reference" ? it.replace(/,.*/s, "") : it));
    names = [...names.filter((it) => !removed.includes(it.toLowerCase())), ...added];
  }
  return names;
}

export function resolvePath(folder: string, path: string): string {
  const forward = projectPath(path);
  return posix.normalize(forward.startsWith("/") ? forward.slice(1) : `${folder}/${forward}`);
}

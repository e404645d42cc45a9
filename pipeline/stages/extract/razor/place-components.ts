import { posix } from "node:path";
import type { CSharpFile, NamedTypeSyntax, TypeFact, TypeSyntax, UsingFact } from "../../../../schemas/csharp-facts.ts";
import type { SourceFile } from "../../../../schemas/estate.ts";
import type { Compilation } from "../csharp/read-projects.ts";
import type { ViewNamespaces } from "./read-view-namespaces.ts";

interface Extracted {
  readonly file: CSharpFile;
  readonly source: SourceFile;
  readonly owner: Compilation;
}

/** Stands for the class name in a Razor file's facts, which know no path. */
export const UNNAMED = "__Component";

const IMPORTS = /^_(View)?Imports\.(razor|cshtml)$/i;

/** Gives each Razor file's class its name and namespace, and what the import files above it declare. */
export function placeComponents(files: readonly Extracted[], configured: readonly ViewNamespaces[]): CSharpFile[] {
  const imports = files.filter(({ source }) => IMPORTS.test(posix.basename(source.path)));
  imports.sort((a, b) => a.source.key.length - b.source.key.length);
  return files.map((it) => {
    if (it.source.language !== "razor") return it.file;
    if (imports.includes(it))
      return { ...it.file, facts: { ...it.file.facts, root: { ...it.file.facts.root, types: [], namespaces: [] } } };
    const applies = ({ source, owner }: Extracted): boolean =>
      owner === it.owner &&
      posix.extname(source.key) === posix.extname(it.source.key) &&
      it.source.key.startsWith(`${posix.dirname(source.key)}/`);
    const usings = configured.flatMap((each) => (it.source.key.startsWith(each.folder) ? each.usings : []));
    return place(it, imports.filter(applies), usings);
  });
}

function classOf({ file }: Extracted): TypeFact | undefined {
  const { root } = file.facts;
  return (root.namespaces[0] ?? root).types.find((it) => it.name === UNNAMED);
}

function identifier(text: string): string {
  return text.replace(/[^\p{L}\d_]/gu, "_").replace(/^\d/, "_$&");
}

function namespaceOf(own: Extracted, imports: readonly Extracted[]): string {
  const declaring = [...imports, own].findLast((it) => it.file.facts.root.namespaces.length > 0);
  const { project, rootNamespace } = own.owner;
  const base = declaring ? posix.dirname(declaring.source.key) : posix.join(project.repo, project.folder);
  const folders = posix.dirname(own.source.key).slice(base.length).split("/").filter(Boolean);
  return [declaring?.file.facts.root.namespaces[0]?.name ?? rootNamespace, ...folders.map(identifier)].join(".");
}

/** A name from an import file is no use in this one. */
function implied(syntax: TypeSyntax): TypeSyntax {
  if (syntax.kind === "named") return impliedName(syntax);
  return syntax.kind === "array" || syntax.kind === "nullable" ? { ...syntax, of: implied(syntax.of) } : syntax;
}

function impliedName(syntax: NamedTypeSyntax): NamedTypeSyntax {
  return { ...syntax, at: 0, args: syntax.args?.map(implied), on: syntax.on && impliedName(syntax.on) };
}

function place(own: Extracted, imports: readonly Extracted[], configured: readonly UsingFact[]): CSharpFile {
  const { file, source } = own;
  const type = classOf(own);
  if (!type) return file;
  const isView = /\.cshtml$/i.test(source.path);
  const { name: stem, base } = posix.parse(source.path);
  const inherited = imports.flatMap((it) => classOf(it) ?? []);
  const injected = new Map(
    inherited.flatMap((it) => it.members.filter(({ kind }) => kind === "property")).map((it) => [it.name, it]),
  );
  for (const member of type.members) injected.delete(member.name);
  const { at, startLine } = type;
  const inheritedBases = inherited.findLast((it) => it.bases.length > 0)?.bases.map(implied);
  const fallback: TypeSyntax = isView
    ? { kind: "named", name: "RazorPage", at: 0, args: [{ kind: "keyword", name: "dynamic" }] }
    : { kind: "named", name: "ComponentBase", at: 0 };
  const hasAttribute = (name: string): boolean => type.attributes?.some((it) => it.type.name === name) === true;
  const attributes = inherited
    .flatMap((it) => it.attributes ?? [])
    .filter((it) => !hasAttribute(it.type.name))
    .map((it) => ({ ...it, type: { ...it.type, at } }));
  const component: TypeFact = {
    ...type,
    kind: "component",
    // No class can share a view's name, so a page model `Index` stays apart from `Index.cshtml`.
    name: isView ? base : identifier(stem),
    bases: [...type.bases, ...(inheritedBases ?? []), fallback],
    attributes: [...attributes, ...(type.attributes ?? [])],
    members: [
      ...[...injected.values()].map((it) => ({
        ...it,
        at,
        startLine,
        endLine: startLine,
        attributes: undefined,
        type: it.type && implied(it.type),
      })),
      ...type.members,
    ],
  };
  const usings = [...configured, ...[...imports, own].flatMap((it) => it.file.facts.root.usings)];
  const namespaces = [{ name: namespaceOf(own, imports), usings, namespaces: [], types: [component] }];
  return { ...file, facts: { ...file.facts, root: { name: "", usings: [], types: [], namespaces } } };
}

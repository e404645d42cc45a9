import type { SourceFile } from "../../../../../schemas/estate.ts";
import { type Code, type CodeSymbol, type Fact, groupBy, type Plugin } from "../../plugin.ts";
import { isTypeKind } from "../../../../../schemas/vocabulary.ts";
import { mention, projectFolder, rootOf, wordsOf } from "./root-of.ts";

type TypesNamed = (name: string) => CodeSymbol[];

const MARKUP = /\.(a?xaml|as[pcmh]x|master)$/i;
const OWN_CLASS = /\b(?:x:Class|Inherits|Class)\s*=\s*["'](?:[\w.]+\.)?(\w+)/;
/** Markup that the platform opens by itself: an application, or a page at its own address. */
const OPENED = /\.as[pcmh]x$|\.master$|\/App\.a?xaml$/i;

/** What XAML and Web Forms markup names. It has no symbols, so its code-behind class stands for it. */
export const dotnetMarkup: Plugin = {
  name: "dotnet_markup",
  *declare(code) {
    const pages = code.estate.files.filter(({ path }) => MARKUP.test(path));
    if (pages.length === 0) return;
    const types = groupBy(
      code.symbols.all.filter(({ kind, file }) => isTypeKind(kind) && file.isDotnet && !file.isTest),
      ({ name }) => name,
    );
    const projects = code.projects.all.filter(({ kind }) => kind === "dotnet");
    for (const page of pages) {
      const [project] = projects
        .filter((it) => page.key.startsWith(`${projectFolder(it)}/`))
        .toSorted((a, b) => b.folder.length - a.folder.length);
      if (!project || project.isTest) continue;
      const visible = code.projects.closure(project);
      yield* factsOf(page, (name) => (types.get(name) ?? []).filter(({ file }) => visible.has(file.project)), code);
    }
  },
};

function* factsOf(page: SourceFile, typesNamed: TypesNamed, code: Code): Iterable<Fact> {
  const text = page.text.replaceAll(/<!--[^]*?-->|<%--[^]*?--%>/g, "");
  const namesakes = typesNamed(OWN_CLASS.exec(text)?.[1] ?? "");
  const own = namesakes.find(({ file }) => file.source.key === `${page.key}.cs`) ?? namesakes[0];
  const words = wordsOf(text);
  const isXaml = /xaml$/i.test(page.path);
  // `local:Name` and `{local:NameExtension}`, and the files of `StartupUri` and `Source`.
  const names = isXaml
    ? [...text.matchAll(/\w:([A-Z]\w*)|(\w+)\.a?xaml\b/g)].flatMap(([, type, file]) =>
        type ? [type, `${type}Extension`] : (file ?? []),
      )
    : [...words];
  const models = own && isXaml ? viewModelNames(own.name).flatMap(typesNamed) : [];
  const named = [...new Set([...names.flatMap(typesNamed), ...models])].filter((it) => it !== own);
  const isCalled = ({ kind, name }: CodeSymbol): boolean =>
    kind === "method" &&
    (words.has(name) ||
      words.has(name.replaceAll(/^(Get|Set|Can)(?=[A-Z])|Async$/g, "")) ||
      (!isXaml && name.startsWith("Page_")));
  const called = [...(own ? [own] : []), ...named].flatMap((type) => code.hierarchy.membersOf(type).filter(isCalled));

  // A resource dictionary has no class, and is merged by its path.
  if (!own) return yield* [...named, ...called].map(rootOf("markup"));
  if (OPENED.test(page.key) || /^\s*(<\?[^>]*>\s*)?<(\w+:)?\w*Application\b/.test(text)) yield rootOf("markup")(own);
  for (const to of [...named, ...called]) yield mention(own, to);
  // View-model-first frameworks find the view by its name.
  for (const model of models) yield mention(model, own);
}

function viewModelNames(view: string): string[] {
  return [`${view.replace(/(View|Page|Window|Control)$/, "")}ViewModel`, `${view}ViewModel`, `${view}Model`];
}

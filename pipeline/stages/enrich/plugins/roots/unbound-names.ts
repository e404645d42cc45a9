import { isTypeKind } from "../../../../../schemas/vocabulary.ts";
import { type Code, type CodeSymbol, type Fact, groupBy, type Plugin, stringsOf } from "../../plugin.ts";
import { folderOf } from "../../../../text/folder-of.ts";
import { mention, scriptFiles, wordsOf } from "./root-of.ts";

const MAX_NAMESAKES = 3;

/** .NET code that names other code where no compiler of ours looks. */
export const unboundNames: Plugin = {
  name: "unbound_names",
  declare: (code) => [...inactiveCode(code), ...generatorHooks(code), ...scriptCalls(code), ...viewsByName(code)],
};

/** Only one side of an `#if` is bound, but another build compiles the other. */
function* inactiveCode(code: Code): Iterable<Fact> {
  const files = code.symbols.files.filter((it) => it.isDotnet && !it.isTest && hasConditional(it.source.text));
  if (files.length === 0) return;
  const byName = groupBy(
    code.symbols.all.filter(
      ({ kind, file }) => file.isDotnet && !file.isTest && (kind === "method" || isTypeKind(kind)),
    ),
    ({ name }) => name,
  );
  for (const { source, bound, project } of files) {
    const read = new Set([...bound.uses, ...bound.unresolved, ...bound.declarations].map(({ line }) => line));
    let depth = 0;
    for (const [index, text] of source.text.split("\n").entries()) {
      const line = index + 1;
      depth += Number(/^\s*#\s*if\b/.test(text)) - Number(/^\s*#\s*endif\b/.test(text));
      if (depth <= 0 || read.has(line) || /^\s*(#|using [\w.]+;)/.test(text)) continue;
      const around = bound.declarations.findLast((it) => it.startLine <= line && line <= it.endLine);
      const from = code.symbols.get(around?.id);
      for (const word of wordsOf(text.replaceAll(/"(\\.|[^"\\])*"|\/\/.*/g, ""))) {
        const found = (byName.get(word) ?? []).filter(
          (it) =>
            code.projects.closure(project).has(it.file.project) &&
            (it.visibility !== "private" || it.file.source === source),
        );
        if (!from || found.length > MAX_NAMESAKES) continue;
        const place = {
          holder: from,
          at: from.file.source === source ? { line, column: text.indexOf(word) + 1 } : from,
        };
        for (const to of found) if (to !== from) yield { ...mention(from, to), confidence: "possible", place };
      }
    }
  }
}

/** The plain searches spare most files the pattern, which is many times slower. */
function hasConditional(text: string): boolean {
  return ["#if", "# ", "#\t"].some((start) => text.includes(start)) && /^[ \t]*#[ \t]*if\b/m.test(text);
}

/** Generated code calls the partial methods that a class fills in, and its half is not in the repository. */
function* generatorHooks(code: Code): Iterable<Fact> {
  for (const type of code.classes) {
    if (!type.file.isDotnet || !type.file.source.text.includes("partial void")) continue;
    const hooks = new Set([...type.file.source.text.matchAll(/\bpartial void (\w+)/g)].map(([, name]) => name));
    for (const member of type.members) if (hooks.has(member.name)) yield mention(type, member);
  }
}

/** Blazor calls a script's function by its name. */
function* scriptCalls(code: Code): Iterable<Fact> {
  const calls = code
    .calls("InvokeVoidAsync", "InvokeAsync", "InvokeVoid")
    .filter((it) => !it.target && it.holder.file.isDotnet);
  if (calls.length === 0) return;
  const functions = groupBy(
    scriptFiles(code).flatMap(({ members }) => members),
    ({ name }) => name,
  );
  for (const call of calls) {
    const { holder } = call;
    for (const name of stringsOf(call.arg(0))) {
      const found = functions.get(name.replace(/^window\./, "").split(".")[0] ?? "") ?? [];
      for (const to of found.filter(({ file }) => file.source.repo === holder.file.source.repo))
        yield { kind: "link", from: holder, to, relation: "calls", confidence: "inferred", place: call };
    }
  }
}

/** A view's name often reaches `View` through a helper, or through an overload that could not be told. */
function* viewsByName(code: Code): Iterable<Fact> {
  const views = code.symbols.all.filter(
    ({ kind, file }) => kind === "component" && /\/Views\/.*\.cshtml$/i.test(file.source.key),
  );
  const controllers = code.classes.filter(({ name, file }) => file.isDotnet && name.endsWith("Controller"));
  const rendered = (action: CodeSymbol, name: string, isOwn: boolean): boolean =>
    code.body(action).sites.some(({ expr }) => {
      if (expr.kind !== "call" || expr.callee.kind !== "name") return false;
      const isBound = expr.callee.target !== undefined || expr.callee.candidates !== undefined;
      if (isBound && isOwn && action.name === name && expr.callee.name === "View") return true;
      return isBound && expr.args.some((it) => it.kind === "literal" && it.value === name);
    });
  for (const view of views) {
    const [name = "", folder] = view.file.source.path
      .replace(/\.cshtml$/i, "")
      .split("/")
      .toReversed();
    // `_ViewStart` names a layout once, and each view looks for it in its own folder first.
    if (name === "_Layout" && folder !== "Shared") {
      const beside = views.filter(({ file }) => folderOf(file.source.key) === folderOf(view.file.source.key));
      for (const sibling of beside) if (!sibling.name.startsWith("_")) yield mention(sibling, view);
    }
    for (const { name: controller, members, file } of controllers) {
      const isOwn = controller === `${folder}Controller`;
      if (file.project !== view.file.project || (!isOwn && folder !== "Shared")) continue;
      for (const action of members) if (action.body && rendered(action, name, isOwn)) yield mention(action, view);
    }
  }
}

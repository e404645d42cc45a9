// Frameworks in which a file's place is its path, and its exports are the handlers.
import { type Code, type CodeSymbol, type Fact, type Plugin } from "../../plugin.ts";
import { joinPaths } from "../common/route-paths.ts";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

export const nextHandlers: Plugin = {
  name: "next_handlers",
  *declare(code) {
    for (const [module, path] of modulesOf("next", code)) {
      const folders = /^(?:.*?\/)??app\/((?:.*\/)?)route\.[cm]?[jt]sx?$/.exec(path)?.[1];
      if (folders !== undefined && !/(^|\/)_/.test(folders)) yield* byExport(module, folders, code);
      const page = /^(?:.*?\/)??pages\/(api(?:\/.*?)??)(?:\/index)?\.[cm]?[jt]sx?$/.exec(path)?.[1];
      const handler = code.symbols.get(module.exports?.["default"]);
      if (page !== undefined && handler) yield routeTo(handler, module, "ANY", page);
    }
  },
};

export const svelteKitHandlers: Plugin = {
  name: "sveltekit_handlers",
  *declare(code) {
    for (const [module, path] of modulesOf("@sveltejs/kit", code)) {
      const folders = /^(?:.*?\/)??routes\/((?:.*\/)?)\+server\.[jt]s$/.exec(path)?.[1];
      if (folders === undefined) continue;
      yield* byExport(module, folders, code);
      const fallback = code.symbols.get(module.exports?.["fallback"]);
      if (fallback) yield routeTo(fallback, module, "ANY", folders);
    }
  },
};

/** With their paths inside their projects. A workspace may name the framework only at its root. */
function modulesOf(framework: string, code: Code): (readonly [CodeSymbol, string])[] {
  const users = code.projects.all.filter(({ packages }) => packages.includes(framework));
  return code.symbols.files.flatMap(({ project, source, bound, isTest }) => {
    if (isTest || !users.some((it) => it === project || (it.repo === project.repo && it.folder === ""))) return [];
    const module = code.symbols.get(bound.declarations[0]?.id);
    return module ? [[module, source.path.slice(project.folder ? project.folder.length + 1 : 0)] as const] : [];
  });
}

function byExport(module: CodeSymbol, folders: string, code: Code): Fact[] {
  return METHODS.flatMap((method) => {
    const handler = code.symbols.get(module.exports?.[method]);
    return handler ? [routeTo(handler, module, method, folders)] : [];
  });
}

function routeTo(symbol: CodeSymbol, module: CodeSymbol, method: string, folders: string): Fact {
  const segments = folders
    .split("/")
    .filter((it) => !/^(\(.*\)|@.*)$/.test(it))
    .map((it) =>
      it
        .replaceAll(/\[+\.\.\.([\w-]+)[^\]]*\]+/g, "{*$1}")
        .replaceAll(/\[\[([\w-]+)[^\]]*\]\]/g, "{$1?}")
        .replaceAll(/\[([\w-]+)[^\]]*\]/g, "{$1}"),
    );
  const holder = symbol.file === module.file ? symbol : module;
  return { kind: "route", holder, at: holder, method, path: joinPaths(...segments), handlers: [{ symbol }] };
}

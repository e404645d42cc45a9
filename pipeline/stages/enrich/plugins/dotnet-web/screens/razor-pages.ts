import { type Code, type CodeSymbol, type Fact, type Plugin, stringsOf } from "../../../plugin.ts";
import { fromAspNetTemplate, joinPaths } from "../../common/route-paths.ts";
import { pathInProject, viewsOf } from "./views.ts";

const HANDLER = /^On(Get|Post|Put|Delete|Patch|Head|PageHandler)/;

export const razorPages: Plugin = {
  name: "razor_pages",
  *declare(code) {
    for (const page of viewsOf(code).filter((view) => isPage(view, code))) {
      const [directive] = code.attributes(page, "Route");
      const [template = ""] = stringsOf(directive?.arg(0) ?? []);
      const file = pathInProject(page).replace(/^(?:.*?\/Areas(\/[^/]+))?.*?\/Pages(?=\/)|\.cshtml$/gi, "$1");
      const path = /^~?\//.test(template)
        ? template.replace(/^~/, "")
        : joinPaths(file.replace(/\/Index$/i, ""), template);
      const at = directive?.at ?? page;
      yield { kind: "screen", path: fromAspNetTemplate(path), shows: [{ symbol: page }], holder: page, at };
      yield* handlerLinks(page, code);
    }
  },
};

export function isPage(view: CodeSymbol, code: Code): boolean {
  return code.attributes(view, "Route").length > 0;
}

/** The class whose methods answer a page's requests: its model, or the page itself. */
export function pageModelOf(page: CodeSymbol, code: Code): CodeSymbol {
  const model = code.symbols.get(page.bases?.find(({ args }) => args?.[0]?.symbol)?.args?.[0]?.symbol);
  return model ?? page;
}

function* handlerLinks(page: CodeSymbol, code: Code): Iterable<Fact> {
  const self = pageModelOf(page, code);
  for (const to of code.hierarchy.membersOf(self)) {
    const isHandler = to.kind === "method" && to.visibility === "public" && HANDLER.test(to.name);
    if (
      (isHandler && code.attributes(to, "NonHandler").length === 0) ||
      (to.kind === "constructor" && to.owner === self)
    )
      yield { kind: "link", from: page, to, self, relation: "calls" };
  }
}

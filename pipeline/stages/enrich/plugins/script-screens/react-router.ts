import type { Expr } from "../../../../../schemas/expression.ts";
import {
  type Atom,
  type Call,
  type Fact,
  itemsOf,
  type Plugin,
  property,
  type Runnable,
  stringsOf,
} from "../../plugin.ts";
import { fromColonPath, joinPaths } from "../common/route-paths.ts";

const FACTORIES = ["createBrowserRouter", "createHashRouter", "createMemoryRouter", "useRoutes"];
const CONTENT = ["element", "component", "Component", "render", "lazy", "loader", "action"];

export const reactRouter: Plugin = {
  name: "react_router",
  *declare(code) {
    const tags = code.calls("Route").filter(isRouteTag);
    const nested = new Set(tags.flatMap((tag) => childrenOf({ kind: "element", call: tag }, tag)).map(exprOf));
    for (const tag of tags) {
      if (!nested.has(tag.expr)) yield* screensOf({ kind: "element", call: tag }, "", tag);
    }
    for (const call of code.calls(...FACTORIES).filter(isFromRouter)) {
      for (const route of itemsOf(call.arg(0))) if (route.kind === "object") yield* screensOf(route, "", call);
    }
  },
};

function isFromRouter({ library }: Call): boolean {
  return library?.startsWith("react-router") === true;
}

function isRouteTag(call: Call): boolean {
  return call.expr.kind === "element" && isFromRouter(call);
}

function exprOf(atom: Atom): Expr | undefined {
  return atom.kind === "element" ? atom.call.expr : atom.kind === "object" ? atom.expr : undefined;
}

function option(route: Atom, name: string, call: Call): readonly Atom[] {
  return itemsOf(property(route.kind === "element" ? route.call.arg(0) : [route], name, call));
}

function isRoute(atom: Atom): boolean {
  return atom.kind === "object" || (atom.kind === "element" && atom.call.name === "Route");
}

function childrenOf(route: Atom, call: Call): Atom[] {
  return option(route, "children", call).filter(isRoute);
}

function* screensOf(route: Atom, prefix: string, call: Call): Iterable<Fact> {
  const place = route.kind === "element" ? route.call : call;
  const content = [...CONTENT, "children"]
    .flatMap((name) => option(route, name, call))
    .filter((atom) => !isRoute(atom));
  const shows = content.flatMap((atom) => shownBy(atom, call));
  const given = option(route, "path", call);
  const paths = given.length > 0 ? stringsOf(given) : [""];
  const isScreen = given.length > 0 || childrenOf(route, call).length === 0;
  const expr = exprOf(route);
  if (expr && isScreen && paths.length > 0) yield { kind: "listing", expr };
  if (paths.length === 0 && given.every((atom) => atom.kind !== "unknown" || atom.label !== "path")) {
    yield {
      kind: "gap",
      gap: { kind: "screen", name: "{}", reason: "path_not_fixed" },
      holder: place.holder,
      at: place.at,
    };
  }
  for (const own of paths) {
    const path = own.startsWith("/") ? own : joinPaths(prefix, own);
    if (isScreen && shows.length > 0)
      yield { kind: "screen", path: fromColonPath(path), shows, holder: place.holder, at: place.at };
    for (const child of childrenOf(route, call)) yield* screensOf(child, path, call);
  }
}

/** The estate's components in what a route shows, through the library's own tags and wrappers such as `lazy`. */
function shownBy(atom: Atom, call: Call): Runnable[] {
  if (atom.kind === "symbol") return [{ symbol: atom.symbol }];
  if (atom.kind === "lambda") return [{ lambda: atom.expr, holder: atom.env.point.holder }];
  if (atom.kind === "library" && atom.call) return itemsOf(atom.call.arg(0)).flatMap((inner) => shownBy(inner, call));
  if (atom.kind !== "element") return [];
  const inside = option(atom, "children", call).flatMap((child) => shownBy(child, call));
  return atom.call.target ? [{ symbol: atom.call.target }, ...inside] : inside;
}

import type { Expr } from "../../../../../schemas/expression.ts";
import {
  type Call,
  type Code,
  type CodeSymbol,
  declaringType,
  itemsOf,
  type Plugin,
  type Runnable,
  stringsOf,
  text,
} from "../../plugin.ts";
import { expressionsIn } from "./expressions-in.ts";
import { exportsOf, loadedBy, orDefault } from "./loaded-by.ts";
import { exprOf, option, placeOf, type Route, routesIn, writtenOptions } from "./route.ts";
import { type RouteReading, routeScreens, type RouteTable } from "./route-screens.ts";
import { isFromRouter, routeTags } from "./route-tags.ts";
import { namedIn, runnablesOf, shownBy } from "./shown-by.ts";

const FACTORIES = ["createBrowserRouter", "createHashRouter", "createMemoryRouter", "useRoutes", "renderRoutes"];
const PAGES = ["element", "component", "Component", "render"];
const GUARDS = ["loader", "action", "clientLoader", "clientAction", "errorElement", "ErrorBoundary", "onEnter"];

interface Router {
  readonly code: Code;
  readonly tags: ReadonlyMap<Expr, RouteTable>;
  /** Every table, with the component or variable that holds it. */
  readonly held: readonly (RouteTable & { readonly owner: CodeSymbol })[];
}

export const reactRouter: Plugin = {
  name: "react_router",
  declare(code) {
    const ownerOf = (holder: CodeSymbol): CodeSymbol => declaringType(holder) ?? holder;
    const tags = [...routeTags(code)].map(([key, { tag, routes }]) => ({ key, routes, owner: ownerOf(tag.holder) }));
    const objects = code
      .calls(...FACTORIES)
      .filter((call) => isFromRouter(call) && !setsUpTests(call))
      .map((call) => ({
        key: call.expr,
        // `createRoutesFromElements` is given tags, which are read as such.
        routes: routesIn(call.arg(0), call).filter(({ atom }) => atom.kind !== "library" || !isFromRouter(atom)),
        owner: ownerOf(call.holder),
      }));
    const router = { code, tags: new Map(tags.map((it) => [it.key, it])), held: [...tags, ...objects] };
    return routeScreens(router.held, (route) => readRoute(route, router));
  },
};

/** Code that mounts a component for tests is not always in a test's file. */
function setsUpTests({ name, holder }: Call): boolean {
  return name === "createMemoryRouter" && holder.file.source.text.includes("@testing-library/");
}

function readRoute(route: Route, router: Router): RouteReading {
  const { code, tags } = router;
  const expr = exprOf(route);
  const inside = expr?.kind === "element" ? expr.children : [];
  const isRoute = (it: Expr): boolean => tags.has(it);
  const nested = nestedTables(route, inside, router);
  const pages = [
    ...PAGES.flatMap((name) => shownBy(route, name, code)),
    ...lazyPages(route, code),
    ...inside
      .filter((it) => it.kind === "element" || nested.length === 0)
      .flatMap((it) => namedIn(it, placeOf(route).holder, code, isRoute)),
  ];
  const isLost = [...PAGES, "lazy"].some((name) =>
    option(route, name).some(({ kind }) => kind === "unknown" || name === "lazy"),
  );
  const wrapper = route.call.expr.kind === "element" ? route.call.target : undefined;
  const path = option(route, "path");
  const isIndex = route.call.name === "IndexRoute" || writtenOptions(route).some(({ name }) => name === "index");
  return {
    // A leaf with neither a path nor `index` takes whatever is left.
    path: path.length === 0 && nested.length === 0 && !isIndex ? text("*") : path,
    pages: pages.length > 0 || isLost ? pages : undefined,
    guards: [...(wrapper ? [{ symbol: wrapper }] : []), ...GUARDS.flatMap((name) => shownBy(route, name, code))],
    children: [...nested, ...(stringsOf(path).some((it) => it.endsWith("*")) ? descendantTables(pages, router) : [])],
  };
}

function nestedTables(route: Route, inside: readonly Expr[], { tags }: Router): RouteTable[] {
  const given = [...option(route, "children"), ...(route.atom.kind === "object" ? option(route, "routes") : [])];
  const roots = [...inside, ...given.flatMap((atom) => (atom.kind === "element" ? [atom.call.expr] : []))];
  const written = new Set(roots.flatMap((root) => expressionsIn(root, (it) => tags.has(it))));
  const objects = route.atom.kind === "object" ? routesIn(given, route.call) : [];
  return [...[...written].flatMap((it) => tags.get(it) ?? []), ...(objects.length > 0 ? [{ routes: objects }] : [])];
}

/** A path that ends in `*` leaves the rest to the `<Routes>` of its page, which may be behind `lazy` or a wrapper. */
function descendantTables(pages: readonly Runnable[], { code, held }: Router): RouteTable[] {
  const shown = new Set(pages.flatMap((page) => ("symbol" in page ? [page.symbol] : [])));
  for (const symbol of shown) {
    for (const expr of symbol.value?.kind === "call" ? expressionsIn(symbol.value) : []) {
      const target = expr.kind === "name" ? code.symbols.get(expr.target) : undefined;
      for (const it of target ? orDefault(target, code) : []) shown.add(it);
    }
  }
  const tables = held.filter(({ owner }) => shown.has(owner));
  const children = tables.flatMap(({ key }) => (key?.kind === "element" ? key.children : []));
  const deeper = new Set(children.flatMap((it) => expressionsIn(it)));
  return tables.flatMap(({ key, routes }) => (key && deeper.has(key) ? [] : { key, routes, isRelative: true }));
}

/** `lazy` gives more options of the route: as an object, or as the exports of a module. */
function lazyPages(route: Route, code: Code): Runnable[] {
  const names = [...PAGES, ...GUARDS];
  const exported = (module: CodeSymbol): Runnable[] =>
    exportsOf(module, ["default", ...names], code).map((symbol) => ({ symbol }));
  const found = loadedBy(option(route, "lazy"), code).flatMap((atom) => {
    if (atom.kind === "symbol") return exported(atom.symbol);
    const options = atom.kind === "object" ? names.flatMap((name) => itemsOf(atom.get(name))) : [];
    return options.flatMap((it) => runnablesOf(it, route, code));
  });
  if (found.length > 0) return found;
  // A function of the estate reshapes the module on its way.
  const written = writtenOptions(route).find(({ name }) => name === "lazy")?.value;
  return expressionsIn(written).flatMap((it) => {
    const module = it.kind === "name" ? code.symbols.get(it.target) : undefined;
    return module ? exported(module) : [];
  });
}

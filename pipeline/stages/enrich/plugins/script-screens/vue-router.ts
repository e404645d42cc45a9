import { type Code, libraryOf, type Plugin, property, type Runnable, symbolsIn } from "../../plugin.ts";
import { loadedBy, orDefault } from "./loaded-by.ts";
import { option, type Route, routesIn } from "./route.ts";
import { type RouteReading, routeScreens } from "./route-screens.ts";
import { shownBy } from "./shown-by.ts";

export const vueRouter: Plugin = {
  name: "vue_router",
  declare(code) {
    const made = code
      .calls("createRouter", ...classNames(code))
      .filter(({ library }) => library === "vue-router")
      .map((call) => ({ call, routes: property(call.arg(0), "routes", call) }));
    const added = (made.length > 0 ? code.calls("addRoute", "addRoutes") : [])
      .filter((call) => !call.target && libraryOf(call.receiver()).includes("vue-router"))
      .map((call) => ({ call, routes: call.arg(0) }));
    const tables = [...made, ...added].map(({ call, routes }) => ({ key: call.expr, routes: routesIn(routes, call) }));
    return routeScreens(tables, (route) => readRoute(route, code));
  },
};

/** Version 3's class is a default export, so its name is the importer's choice. */
function classNames(code: Code): Set<string> {
  const files = new Set(code.symbols.files.filter((it) => !it.isDotnet && it.source.text.includes("vue-router")));
  const uses = code.symbols.all.filter((it) => files.has(it.file) && (it.body ?? it.value));
  const created = uses.flatMap((it) =>
    code.body(it).sites.flatMap(({ expr }) => (expr.kind === "new" ? expr.type : [])),
  );
  return new Set(created.flatMap(({ name, library }) => (library === "vue-router" ? name : [])));
}

function readRoute(route: Route, code: Code): RouteReading {
  const named = option(route, "components").flatMap((atom) =>
    atom.kind === "object" ? atom.names().map((name) => ({ view: { atom, call: route.call }, name })) : [],
  );
  const views = [{ view: route, name: "component" }, ...named].filter(({ view, name }) =>
    option(view, name).some((atom) => atom.kind !== "library" || atom.call),
  );
  return {
    path: [...option(route, "path"), ...option(route, "alias")],
    pages: views.length > 0 ? views.flatMap(({ view, name }) => pagesOf(view, name, code)) : undefined,
    guards: shownBy(route, "beforeEnter", code),
    children: [{ routes: routesIn(option(route, "children"), route.call) }],
  };
}

function pagesOf(route: Route, name: string, code: Code): Runnable[] {
  const given = option(route, name);
  const loaded = symbolsIn(loadedBy(given, code)).flatMap((symbol) => orDefault(symbol, code));
  if (loaded.length > 0) return loaded.map((symbol) => ({ symbol }));
  return given.some(({ kind }) => kind === "lambda") ? [] : shownBy(route, name, code);
}

// What the routers that are set up in code have in common: tables of routes that nest.
import type { Expr } from "../../../../../schemas/expression.ts";
import { type Fact, type Place, type Runnable, stringsOf, templateText, asText, type Value } from "../../plugin.ts";
import { fromColonPath, joinPaths } from "../common/route-paths.ts";
import { exprOf, placeOf, type Route } from "./route.ts";

export interface RouteTable {
  /** The code that registers the routes. A table that some route mounts is not also at the top. */
  readonly key?: Expr;
  readonly routes: readonly Route[];
  /** A leading slash does not lead back to the top. */
  readonly isRelative?: boolean;
}

export interface RouteReading {
  /** Empty for a route that adds nothing to its parent's path. */
  readonly path: Value;
  /** Absent where the route shows nothing itself, and empty where what it shows could not be found. */
  readonly pages: readonly Runnable[] | undefined;
  /** What else runs on the way in. */
  readonly guards: readonly Runnable[];
  readonly children: readonly RouteTable[];
}

interface Node extends Omit<RouteReading, "children"> {
  readonly route: Route;
  readonly isRelative: boolean;
  readonly children: readonly Node[];
}

const NOT_A_ROUTE: RouteReading = { path: [], pages: undefined, guards: [], children: [] };
// One function may write the routes of several levels, but a table may also mount itself.
const MAX_REPEATS = 3;

/** A screen shows its own page, inside the layouts and behind the guards of the routes above it. */
export function* routeScreens(tables: readonly RouteTable[], read: (route: Route) => RouteReading): Iterable<Fact> {
  const mounted = new Set<Expr | undefined>();

  function expand({ routes, isRelative = false }: RouteTable, above: readonly Route[]): Node[] {
    return routes.flatMap((route) => {
      const expr = exprOf(route);
      const repeats = above.filter((it) => exprOf(it) === expr);
      if (repeats.length >= MAX_REPEATS || repeats.some(({ atom }) => atom === route.atom)) return [];
      const reading = expr ? read(route) : NOT_A_ROUTE;
      const top = above[0] ?? route;
      const children = reading.children.filter(({ key }) => key !== top.call.expr);
      for (const { key } of children) mounted.add(key);
      return { ...reading, route, isRelative, children: children.flatMap((it) => expand(it, [...above, route])) };
    });
  }

  const trees = tables.map((table) => ({ key: table.key, nodes: expand(table, []) }));
  for (const { key, nodes } of trees) {
    if (!mounted.has(key)) for (const node of nodes) yield* screensOf(node, "", []);
  }
}

function* screensOf(node: Node, prefix: string, around: readonly Runnable[]): Iterable<Fact> {
  const { route, pages, guards, children } = node;
  const place = placeOf(route);
  const expr = exprOf(route);
  if (!expr) return yield gap(place, joinPaths(prefix, "{}"), "routes_not_found");
  const paths = node.path.length > 0 ? stringsOf(node.path) : [""];
  for (const it of asText(node.path).filter((atom) => stringsOf([atom]).length === 0)) {
    const written = templateText(it.template.map((part) => (typeof part === "string" ? part : "{}")));
    yield gap(place, joinPaths(prefix, written), "path_not_fixed");
  }
  if (paths.length > 0) yield { kind: "listing", expr };
  const shows = [...around, ...guards, ...(pages ?? [])];
  for (const own of paths) {
    const path = joinPaths(own.startsWith("/") && !node.isRelative ? "" : prefix, own);
    const mountsAtStar = children.length > 0 && path.endsWith("/*");
    const base = mountsAtStar ? path.slice(0, -1) : path;
    if (pages?.length === 0) yield gap(place, fromColonPath(path), "component_not_found");
    if (pages && (own !== "" || children.length === 0))
      yield { kind: "screen", path: fromColonPath(base), shows, ...place };
    for (const child of children) yield* screensOf(child, base, shows);
  }
}

function gap(place: Place, name: string, reason: string): Fact {
  return { kind: "gap", gap: { kind: "screen", name, reason }, ...place };
}

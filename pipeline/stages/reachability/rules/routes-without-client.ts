import type { GapRow, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { fitsPattern } from "../../../text/fits-pattern.ts";
import { CALLED_FROM_OUTSIDE, readRoute, type RouteRow } from "./read-route.ts";
import type { Finding, RuleContext } from "./rule.ts";

/** Gaps whose request may lead to any route that fits their pattern. */
const OPEN_REASONS = /^(url_not_fixed|too_many_routes_fit|no_such_route)$/;

/** So many unrequested handlers are a list to go through, however small their project. */
const FEW = 5;

export function routesWithoutClient(context: RuleContext): Finding[] {
  const { symbols, gaps, live, isOwn } = context;
  const routes = symbols
    .filter(({ kind, symbol }) => kind === "route" && isOwn(symbol))
    .map((it) => readRoute(it, context));
  const open = gaps
    .filter(({ kind, reason, symbol }) => kind === "request" && OPEN_REASONS.test(reason) && live[symbol])
    .toSorted((a, b) => a.symbol - b.symbol);

  return [...groupBy(routes, ({ project }) => project).values()].flatMap((service) => {
    const callers = new Set(service.flatMap(({ clients }) => clients.map((client) => client.project)));
    // Its clients are kept elsewhere, and every route would be flagged.
    if (callers.size === 0) return [];
    const unused = service.filter(
      ({ name, clients, showsPage }) => clients.length === 0 && !showsPage && !CALLED_FROM_OUTSIDE.test(name),
    );
    const excuseFor = excuses(service);
    return unused.map((route): Finding => {
      const gap = open.find((each) => couldRequest(each, route, callers.has(cell(symbols, each.symbol).project)));
      const claim = `${route.name} has no client in the estate.`;
      const excuse = excuseFor(route);
      const doubt = gap && `The unresolved \`${gap.name}\` in ${cell(symbols, gap.symbol).name} could lead to it.`;
      return {
        fingerprint: `route_without_client ${route.id}`,
        rule: "route_without_client",
        severity: excuse ? "info" : "warning",
        symbol: route.symbol,
        confidence: doubt ? "possible" : "inferred",
        message: [claim, excuse, doubt].filter(Boolean).join(" "),
      };
    });
  });
}

/** Why a route of this service is probably meant to have no client here. */
function excuses(service: readonly RouteRow[]): (route: RouteRow) => string | undefined {
  const isUsed = ({ clients }: RouteRow): boolean => clients.length > 0;
  const handlersOf = (routes: readonly RouteRow[]): Set<RouteRow["handler"]> => new Set(routes.map((it) => it.handler));
  const unusedGroups = <Key>(keyOf: (route: RouteRow) => Key): Set<Key> =>
    new Set(
      [...groupBy(service, keyOf)]
        .filter(([, group]) => !group.some(isUsed) && handlersOf(group).size > 1)
        .map(([key]) => key),
    );
  const used = handlersOf(service.filter(isUsed));
  const servesPages = service.some(({ showsPage }) => showsPage);
  const files = unusedGroups(({ file }) => file);
  const starts = unusedGroups(({ start }) => start);
  const isMostlyUnused = handlersOf(service).size - used.size > Math.max(used.size, FEW);
  const outside = "so they may serve callers outside.";
  return ({ handler, name, file, start }) => {
    if (used.has(handler)) return "Its handler is requested at another route.";
    if (servesPages && /^(GET|ANY) /.test(name)) return "Its project serves pages, so a link may open it.";
    if (files.has(file)) return `Nor has any in its file, ${outside}`;
    if (starts.has(start)) return `Nor has any under /${start}, ${outside}`;
    return isMostlyUnused ? `Nor have most in its project, ${outside}` : undefined;
  };
}

/** A pattern without a word in it fits every route, and counts only in a project that is known to call this service. */
function couldRequest(gap: GapRow, route: SymbolRow, isFromClient: boolean): boolean {
  const [, verb = "", pattern = ""] = /^(\S+) (?:\/\/[^/{]*)?(.*)/.exec(gap.name) ?? [];
  const [, served = "", path = ""] = /^(\S+) (.*)/.exec(route.name) ?? [];
  if (verb !== "{}" && served !== "ANY" && verb !== served) return false;
  if (!isFromClient && !/[\p{L}\p{N}]/u.test(pattern)) return false;
  return fitsPattern(path, pattern.split("{}"));
}

import type { GapRow, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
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

  return [...new Set(routes.map(({ project }) => project))].flatMap((project) => {
    const service = routes.filter((route) => route.project === project);
    const callers = new Set(service.flatMap(({ clients }) => clients.map((client) => client.project)));
    // Its clients are kept elsewhere, and every route would be flagged.
    if (callers.size === 0) return [];
    const unused = service.filter(
      ({ name, clients, showsPage }) => clients.length === 0 && !showsPage && !CALLED_FROM_OUTSIDE.test(name),
    );
    return unused.map((route): Finding => {
      const gap = open.find((each) => couldRequest(each, route, callers.has(cell(symbols, each.symbol).project)));
      const claim = `${route.name} has no client in the estate.`;
      const excuse = excuseFor(route, service);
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

/** Why a route is probably meant to have no client here. */
function excuseFor(route: RouteRow, service: readonly RouteRow[]): string | undefined {
  const isUsed = ({ clients }: RouteRow): boolean => clients.length > 0;
  const isUnusedGroup = (group: readonly RouteRow[]): boolean =>
    !group.some(isUsed) && group.some(({ handler }) => handler !== route.handler);
  const outside = "so they may serve callers outside.";
  if (service.some((other) => other.handler === route.handler && isUsed(other))) {
    return "Its handler is requested at another route.";
  }
  if (/^(GET|ANY) /.test(route.name) && service.some(({ showsPage }) => showsPage)) {
    return "Its project serves pages, so a link may open it.";
  }
  if (isUnusedGroup(service.filter(({ file }) => file === route.file))) return `Nor has any in its file, ${outside}`;
  if (isUnusedGroup(service.filter(({ start }) => start === route.start))) {
    return `Nor has any under /${route.start}, ${outside}`;
  }
  const handlers = (routes: readonly RouteRow[]): number => new Set(routes.map(({ handler }) => handler)).size;
  const used = handlers(service.filter(isUsed));
  return handlers(service) - used > Math.max(used, FEW) ? `Nor have most in its project, ${outside}` : undefined;
}

/** A pattern without a word in it fits every route, and counts only in a project that is known to call this service. */
function couldRequest(gap: GapRow, route: SymbolRow, isFromClient: boolean): boolean {
  const [, verb = "", pattern = ""] = /^(\S+) (?:\/\/[^/{]*)?(.*)/.exec(gap.name) ?? [];
  const [, served = "", path = ""] = /^(\S+) (.*)/.exec(route.name) ?? [];
  if (verb !== "{}" && served !== "ANY" && verb !== served) return false;
  if (!isFromClient && !/[\p{L}\p{N}]/u.test(pattern)) return false;
  return fitsPattern(path, pattern.split("{}"));
}

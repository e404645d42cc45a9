import type { GapRow, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { fitsPattern } from "../../../text/fits-pattern.ts";
import { firstSegment } from "./first-segment.ts";
import type { Finding, RuleContext } from "./rule.ts";

interface Route extends SymbolRow {
  /** Its own symbol where the handler is inline. */
  readonly handler: number;
  readonly start: string;
  readonly showsPage: boolean;
  readonly clients: readonly SymbolRow[];
}

/** Paths that probes, browsers and other people's servers ask for. */
const CALLED_FROM_OUTSIDE =
  /^\S+ \/$|\/(health(z|checks?)?|alive|live(ness|z)|read(y|iness|yz)|ping|metrics|error|\.well-known|[\w-]*(webhook|callback))(\/|$)/i;

/** Gaps whose request may lead to any route that fits their pattern. */
const OPEN_REASONS = /^(url_not_fixed|too_many_routes_fit|no_such_route)$/;

/** So many unrequested handlers are a list to go through, however small their project. */
const FEW = 5;

export function routesWithoutClient(context: RuleContext): Finding[] {
  const { symbols, gaps, live, isOwn } = context;
  const routes = symbols.filter(({ kind, symbol }) => kind === "route" && isOwn(symbol)).map((it) => read(it, context));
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

function read(row: SymbolRow, { symbols, incoming, outgoing }: RuleContext): Route {
  const handlers = outgoing(row.symbol).flatMap(({ relation, target }) => (relation === "handled_by" ? [target] : []));
  const clients = incoming(row.symbol)
    .filter(({ relation }) => relation === "requests")
    .map(({ source }) => cell(symbols, source));
  // Middleware is a handler too, and is shared. The route stands where its last handler does.
  const handler = handlers.find((each) => symbols[each]?.file === row.file && symbols[each].line === row.line);
  return {
    ...row,
    handler: handler ?? row.symbol,
    start: firstSegment(row.name),
    showsPage: handlers.some((each) => [...incoming(each), ...outgoing(each)].some((it) => it.relation === "renders")),
    clients: clients.filter(({ is_test }) => !is_test),
  };
}

/** Why a route is probably meant to have no client here. */
function excuseFor(route: Route, service: readonly Route[]): string | undefined {
  const isUsed = ({ clients }: Route): boolean => clients.length > 0;
  const isUnusedGroup = (group: readonly Route[]): boolean =>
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
  const handlers = (routes: readonly Route[]): number => new Set(routes.map(({ handler }) => handler)).size;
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

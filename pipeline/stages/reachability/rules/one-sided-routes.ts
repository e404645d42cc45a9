import type { EdgeRow, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { CALLED_FROM_OUTSIDE, readRoute, type RouteRow } from "./read-route.ts";
import type { Finding, RuleContext } from "./rule.ts";

const VERSION = /\/v(\d+)[^/]*(?=\/|$)/i;

/** Attributes and decorators that keep a handler out of the generated document, or put it in another. */
const HIDES =
  /^(ApiExplorerSettings|ExcludeFromDescription|OpenApiIgnore|SwaggerIgnore|ApiExclude(Endpoint|Controller))$/;

/** Routes that only a service's source has, or only its OpenAPI document. */
export function oneSidedRoutes(context: RuleContext): Finding[] {
  const { bound, edges, symbols, isOwn } = context;
  if (!bound.apis) return [];
  const mentions = edges.filter(({ relation, rule }) => relation === "references" && /^openapi(_only)?$/.test(rule));
  const byRoute = groupBy(mentions, ({ target }) => target);
  const routes = symbols.filter(({ kind, symbol }) => kind === "route" && isOwn(symbol));
  const hidden = new Set(
    bound.files.flatMap(({ declarations }) =>
      declarations.flatMap(({ id, attributes }) => (attributes?.some(({ type }) => HIDES.test(type.name)) ? [id] : [])),
    ),
  );
  const isHidden = ({ handler }: RouteRow): boolean =>
    [handler, cell(symbols, handler).parent].some((it) => it !== null && hidden.has(cell(symbols, it).id));
  return [
    ...mentions.filter(({ rule }) => rule === "openapi_only").map((edge) => unserved(edge, context)),
    ...[...groupBy(routes, ({ project }) => project).values()].flatMap((service) => {
      const holders = service
        .flatMap(({ symbol }) => byRoute.get(symbol) ?? [])
        .map(({ source }) => cell(symbols, source));
      if (holders.length === 0) return [];
      const rows = service
        .map((route) => readRoute(route, context))
        .filter((it) => byRoute.has(it.symbol) || !isHidden(it));
      return undocumented(rows, ({ symbol }) => byRoute.has(symbol), holders, context);
    }),
  ];
}

function unserved({ target }: EdgeRow, context: RuleContext): Finding {
  const { symbols, gaps } = context;
  const route = readRoute(cell(symbols, target), context);
  const suspect = gaps
    .flatMap(({ kind, symbol }) => (kind === "route" ? [cell(symbols, symbol)] : []))
    .find(({ is_test, repo }) => !is_test && repo === route.repo);
  const [client] = route.clients;
  const parts = [
    `${route.name} is in the OpenAPI document, but not in the source of its service.`,
    client && `${client.name} requests it.`,
    suspect && `A route in ${suspect.name} could not be read, and may be it.`,
  ];
  return {
    fingerprint: `operation_without_route ${route.id}`,
    rule: "operation_without_route",
    severity: client && !suspect ? "error" : "warning",
    symbol: target,
    confidence: suspect ? "possible" : "inferred",
    message: parts.filter(Boolean).join(" "),
  };
}

function undocumented(
  service: readonly RouteRow[],
  isDocumented: (route: SymbolRow) => boolean,
  holders: readonly SymbolRow[],
  { bound }: RuleContext,
): Finding[] {
  const documented = service.filter(isDocumented);
  const areas = new Set(documented.map(areaOf));
  const handlers = new Set(documented.map(({ handler }) => handler));
  const ids = new Set(holders.map(({ id }) => id));
  const documents = (bound.apis ?? []).filter(({ operations }) => operations.some(({ holder }) => ids.has(holder)));
  const missing = service.filter(
    (route) =>
      !handlers.has(route.handler) &&
      areas.has(areaOf(route)) &&
      !route.showsPage &&
      !/^(HEAD|OPTIONS) /.test(route.name) &&
      !CALLED_FROM_OUTSIDE.test(route.name),
  );
  const excuse = documents.some(({ hasVersionParameter }) => hasVersionParameter)
    ? " A parameter picks the API's version, so it may belong to another."
    : missing.length > Math.max(documented.length, 5)
      ? " Nor are most of its project's, so the document may describe only a part."
      : "";
  return missing.map(({ id, name, symbol }) => ({
    fingerprint: `undocumented_route ${id}`,
    rule: "undocumented_route",
    severity: excuse || name.startsWith("ANY ") ? "info" : "warning",
    symbol,
    confidence: excuse ? "possible" : "inferred",
    message: `${name} is not in ${documents.map((it) => it.name).join(" or ")}.${excuse}`,
  }));
}

/** A document speaks only for the versions that it has, and under `/api` only for what is there. */
function areaOf({ name }: SymbolRow): string {
  return `${/^\S+ \/(api|rest)\//i.exec(name)?.[1]?.toLowerCase() ?? ""} ${VERSION.exec(name)?.[1] ?? ""}`;
}

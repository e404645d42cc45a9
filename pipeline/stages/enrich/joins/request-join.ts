import type { Project } from "../../../../schemas/bound.ts";
import { type Confidence, weakest } from "../../../../schemas/vocabulary.ts";
import type { CodeIndex } from "../code/code-index.ts";
import { groupBy } from "../../../graph/multimap.ts";
import type { Effect, Gap } from "../plugin.ts";
import { agree, asText, isOpenValue, isWhole } from "../values/alternatives.ts";
import { HOLE, templateText } from "../values/template.ts";
import { configuredService } from "./configured-service.ts";
import { type Base, baseKey, rebased, type SeenRequest } from "./infer-bases.ts";
import { answerFromDocuments, claimOf, type DescribedService } from "./openapi/described-services.ts";
import { MAX_CANDIDATES, type Outcome } from "./outcome.ts";
import { showPattern } from "./pattern.ts";
import { isPublicHost, pickService } from "./pick-service.ts";
import { hasLiteral, parseRequestUrl } from "./request-url.ts";
import { type MatchRoutes, type Route, type Strictness } from "./route-table.ts";

type RequestEffect = Extract<Effect, { kind: "request" }>;

export interface RequestContext {
  readonly match: MatchRoutes;
  readonly code: CodeIndex;
  /** Empty until all requests have been seen once. */
  readonly bases: ReadonlyMap<string, Base>;
  readonly described: readonly DescribedService[];
}

const STATIC_FILE = /\.(json|js|css|html|svg|png|jpg|txt|xml|wasm|md)$/i;

interface Answer {
  readonly request: SeenRequest;
  readonly routes: readonly Route[];
  readonly confidence: Confidence;
  readonly rule?: string;
}

/** What a request says by itself, before any route is looked at. */
export interface Requested {
  readonly kind: "request";
  readonly requests: readonly SeenRequest[];
  readonly isVerbOpen: boolean;
}

export function requestedBy(effect: RequestEffect, client: Project): Requested {
  return { kind: "request", requests: requestsOf(effect, client), isVerbOpen: isOpenValue(effect.method) };
}

/** Each pairing of a verb and a URL that can occur together. */
function requestsOf({ method, url }: RequestEffect, client: Project): SeenRequest[] {
  // An empty string beside real addresses is a variable's start value.
  const addresses = asText(url).filter(({ template }, _, all) => template.length > 0 || all.length === 1);
  return addresses.flatMap((address) =>
    asText(method)
      .filter((verb) => agree(verb.when, address.when))
      .map(({ template }) => ({
        client,
        method: isWhole(template) ? templateText(template).toUpperCase() : undefined,
        url: parseRequestUrl(address.template),
      })),
  );
}

export function joinRequest(
  { requests, isVerbOpen }: Requested,
  rule: string,
  context: RequestContext,
): Outcome | undefined {
  if (requests.length === 0) return undefined;
  const strict = requests.map((request) => answer(request, "strict", context));
  const answers = strict.some(({ routes }) => routes.length > 0)
    ? strict
    : requests.map((request) => answer(request, "guess", context));
  const found = answers.filter(({ routes }) => routes.length > 0);
  // Alternatives of one base URL end in the same path, and the one that tells the most speaks for all.
  const isCovered = (by: readonly Answer[], { request }: Answer): boolean =>
    by.some((other) => endAlike(other.request, request));
  const sure = found.filter(({ confidence }) => confidence !== "possible");
  const kept = found.filter((it) => it.confidence !== "possible" || !isCovered(sure, it));
  const missed = answers.filter((it) => !isCovered(found, it)).map(({ request }) => request);
  const isBaseOpen = requests.some(({ url }) => url.isBaseOpen);
  const isPathOpen = requests.some((request) => request.url.isPathOpen && couldNarrow(request, found, context));
  return {
    edges: kept.flatMap(({ routes, confidence, rule: own }) =>
      routes.map(({ id }) => ({ target: id, relation: "requests", confidence, rule: own ?? rule }) as const),
    ),
    gaps: summarise(missed).map((request) => gapOf(request, context)),
    open: isBaseOpen || isPathOpen || isVerbOpen,
    lacksOnlyBase: isBaseOpen && requests.every(({ url, method }) => method && hasLiteral(url.segments)),
  };
}

function answer(request: SeenRequest, strictness: Strictness, context: RequestContext): Answer {
  const own = answerFromSource(request, strictness, context);
  if (context.described.length === 0) return own;
  const source = { routes: own.routes, configured: configuredService(request.url, context.code.config) };
  return { ...own, ...answerFromDocuments(request, strictness, context.described, source) };
}

function answerFromSource(
  request: SeenRequest,
  strictness: Strictness,
  { match, bases, code }: RequestContext,
): Answer {
  const { method, url } = request;
  const none: Answer = { request, routes: [], confidence: "possible" };
  const service = configuredService(url, code.config);
  if (service) {
    const segments = rebased(url.segments, service.rebase);
    const routes = segments && service.project ? match(method, segments, strictness, service.project) : [];
    return routes.length > MAX_CANDIDATES
      ? none
      : { request, routes, confidence: strictness === "guess" || routes.length > 1 ? "possible" : "exact" };
  }
  const base = bases.get(baseKey(request));
  const isRoot = url.segments.length === 0 && !url.hasUnknownBase && !isPublicHost(url.host);
  if ((!hasLiteral(url.segments) && !isRoot) || isOutside(request, base)) return none;
  for (const rebase of [undefined, ...(base?.rebases ?? [])]) {
    const segments = rebase ? rebased(url.segments, rebase) : url.segments;
    const matches = segments ? match(method, segments, strictness) : [];
    if (matches.length === 0) continue;
    const picked = pickService(matches, request, rebase?.strip ?? [], code.settings);
    if (picked.length > MAX_CANDIDATES) return none;
    const isGuess =
      strictness === "guess" ||
      picked.length > 1 ||
      (isPublicHost(url.host) && base?.requests === 1 && isAlone(request, bases));
    const isInferred = rebase !== undefined || !method || picked.length < matches.length || isPublicHost(url.host);
    return {
      request,
      routes: picked,
      confidence: weakest(isGuess ? "possible" : "exact", isInferred ? "inferred" : "exact"),
    };
  }
  return none;
}

/** A public host most of whose requests have no route here belongs to somebody else. */
function isOutside({ url }: SeenRequest, base: Base | undefined): boolean {
  return isPublicHost(url.host) && base !== undefined && base.answered < 0.5;
}

/** The client's other requests go elsewhere, so that one match on this host may be chance. */
function isAlone(request: SeenRequest, bases: ReadonlyMap<string, Base>): boolean {
  return [...bases.keys()].some((key) => key !== baseKey(request) && key.startsWith(`${request.client.key} `));
}

/** Whether a caller's literal in one of the holes could lead to another route. */
function couldNarrow(request: SeenRequest, found: readonly Answer[], context: RequestContext): boolean {
  const own = found.find((it) => endAlike(it.request, request));
  if (!own || own.confidence === "possible" || own.request.url.segments.some((it) => it.includes(HOLE) && it !== HOLE))
    return true;
  const guessed = answer(own.request, "guess", context).routes;
  return guessed.some((route) => !own.routes.includes(route));
}

/** One request for each distinct path; where those are many, one with holes for what differs. */
function summarise(missed: readonly SeenRequest[]): SeenRequest[] {
  const telling = missed.toSorted((a, b) => Number(hasLiteral(b.url.segments)) - Number(hasLiteral(a.url.segments)));
  const distinct = telling.filter(
    (request, index) => !telling.slice(0, index).some((earlier) => endAlike(earlier, request)),
  );
  const alike = groupBy(
    distinct,
    ({ method, url }) => `${method} ${url.host} ${url.segments.length} ${url.segments[0]}`,
  );
  return [...alike.values()].flatMap((group) => {
    const [first] = group;
    if (!first || group.length < 3) return group;
    const segments = first.url.segments.map((it, index) =>
      group.every(({ url }) => url.segments[index] === it) ? it : HOLE,
    );
    return [{ ...first, url: { ...first.url, segments } }];
  });
}

function endAlike(a: SeenRequest, b: SeenRequest): boolean {
  if (a === b) return true;
  const first = pathOf(a).toLowerCase();
  const second = pathOf(b).toLowerCase();
  // A base alone is an address that is still being put together.
  const isBaseOnly = [a, b].some(({ url }) => url.baseLabel !== "" && !hasLiteral(url.segments));
  if (isBaseOnly && a.url.baseLabel === b.url.baseLabel && a.method === b.method) return true;
  if (first === "/" || second === "/") return first === second && a.method === b.method;
  return first.endsWith(second) || second.endsWith(first) ? a.method === b.method || first === second : false;
}

function pathOf({ url }: SeenRequest): string {
  return `/${url.segments.join("/")}`;
}

function gapOf(request: SeenRequest, { match, bases, code, described }: RequestContext): Gap {
  const { method, url } = request;
  const start = url.host
    ? `//${url.host}`
    : url.hasUnknownBase && (url.baseLabel || url.segments.length === 0)
      ? HOLE
      : "";
  const name = showPattern(`${method ?? HOLE} ${start}${url.segments.length > 0 || !start ? pathOf(request) : ""}`);
  const gap = (reason: string): Gap => ({ kind: "request", name, reason });
  const service = configuredService(url, code.config);
  const meant = described.filter((it) => claimOf(it, request));
  if (isPublicHost(url.host) && !service?.project && meant.some(({ hosts }) => hosts.has(url.host)))
    return gap("not_in_api_document");
  if (service) return gap(service.project ? "no_such_route" : "host_outside_estate");
  if (isPublicHost(url.host) && (bases.get(baseKey(request))?.answered ?? 0) < 0.5) return gap("host_outside_estate");
  if (!hasLiteral(url.segments)) return gap("url_not_fixed");
  if (STATIC_FILE.test(url.segments.at(-1) ?? "")) return gap("static_file");
  if (match(method, url.segments, "guess").length > MAX_CANDIDATES) return gap("too_many_routes_fit");
  const isPathServed = [match, ...meant.map((it) => it.match)].some(
    (each) => each(undefined, url.segments, "strict").length > 0,
  );
  return gap(isPathServed ? "verb_not_served" : "no_such_route");
}

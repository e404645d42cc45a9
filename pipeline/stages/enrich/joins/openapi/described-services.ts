import type { Project } from "../../../../../schemas/bound.ts";
import type { Confidence } from "../../../../../schemas/vocabulary.ts";
import { groupBy } from "../../../../graph/multimap.ts";
import type { ConfiguredService } from "../configured-service.ts";
import { type Base, baseKey, inferBases, rebased, type SeenRequest } from "../infer-bases.ts";
import { MAX_CANDIDATES } from "../outcome.ts";
import { isPublicHost, wordsOf } from "../pick-service.ts";
import { hasLiteral } from "../request-url.ts";
import { createRouteMatcher, type MatchRoutes, type Route, routeSegments, type Strictness } from "../route-table.ts";

/** The routes of one API's documents. They are matched apart, so that they take no request by chance. */
export interface DescribedService {
  readonly project: Project;
  /** Under the base path of any of its servers. */
  readonly match: MatchRoutes;
  /** Without one. */
  readonly matchBare: MatchRoutes;
  readonly bases: ReadonlyMap<string, Base>;
  readonly hosts: ReadonlySet<string>;
  /** The words of its name and hosts that no service of the source has. */
  readonly words: ReadonlySet<string>;
  readonly isPublic: boolean;
  /** The keys of the bases that do not name it, yet most of whose requests fit it, and better than the source. */
  readonly adopted: ReadonlySet<string>;
}

interface DescribedAnswer {
  readonly routes: readonly Route[];
  readonly confidence: Confidence;
  readonly rule: string;
}

const COMMON_WORD =
  /^(api|open|openapi|swagger|spec|doc|src|rest|v|www|com|org|net|io|url|uri|base|host|localhost|service|server|client|app|vendor|public|http)$/;

export function describedServices(
  routes: readonly Route[],
  seen: readonly SeenRequest[],
  inSource: ReadonlyMap<string, Base>,
): DescribedService[] {
  const described = routes.filter((route) => route.described);
  if (described.length === 0) return [];
  const taken = new Set(routes.flatMap((route) => (route.described ? [] : wordsOf(route.project.key))));
  return [...groupBy(described, ({ project }) => project)].map(([project, own]) => {
    const under = (route: Route, base: string): Route => ({
      ...route,
      segments: routeSegments(`${base}/${route.described?.path}`),
    });
    const served = own.flatMap((route) =>
      [...new Set(route.described?.servers.map(({ base }) => base))].map((base) => under(route, base)),
    );
    const match = createRouteMatcher(served);
    const hosts = new Set(own.flatMap((route) => route.described?.servers.flatMap(({ host }) => host || []) ?? []));
    const isPublic = own.every((route) => route.described?.isPublic);
    // The repository that keeps a copy of somebody's document says nothing about that API.
    const name = isPublic ? project.key.slice(project.key.lastIndexOf("/")) : project.key;
    const words = new Set(
      wordsOf([name, ...hosts].join(" ")).filter((word) => !taken.has(word) && !COMMON_WORD.test(word)),
    );
    const matchBare = createRouteMatcher(own.map((route) => under(route, "")));
    const unnamed = seen.filter((request) => !namedBy({ hosts, words }, request));
    const adopted = [...inferBases(unnamed, served, match)].flatMap(([key, { answered, requests }]) =>
      requests > 2 && answered > Math.max(0.5, inSource.get(key)?.answered ?? 0) ? [key] : [],
    );
    return {
      project,
      match,
      matchBare,
      bases: inferBases(seen, served, match),
      hosts,
      words,
      isPublic,
      adopted: new Set(adopted),
    };
  });
}

/** A document's routes get a request that names their service, or else one that the source's routes do not answer. */
export function answerFromDocuments(
  request: SeenRequest,
  strictness: Strictness,
  services: readonly DescribedService[],
  source: { readonly routes: readonly Route[]; readonly configured: ConfiguredService | undefined },
): DescribedAnswer | undefined {
  const { configured } = source;
  const isAnswered = source.routes.some(({ segments }) => segments.at(-1)?.kind !== "rest");
  if (!hasLiteral(request.url.segments) || (configured && isAnswered)) return undefined;
  const found = services.flatMap((service) => {
    const { key, repo } = service.project;
    const isMapped = configured?.project === key || configured?.project === repo;
    const claim = isMapped ? "host" : claimOf(service, request);
    if (!claim || (claim === "path" && (isAnswered || configured?.project))) return [];
    const segments =
      (isMapped && configured && rebased(request.url.segments, configured.rebase)) || request.url.segments;
    const { routes, isRebased } = matchIn(service, { ...request, url: { ...request.url, segments } }, strictness);
    return routes.length > 0 ? [{ claim, routes, isRebased }] : [];
  });
  const claim = (["host", "name", "path"] as const).find((each) => found.some((it) => it.claim === each));
  const best = found.filter((it) => it.claim === claim);
  const routes = [...new Map(best.flatMap((it) => it.routes.map((route) => [route.id, route] as const))).values()];
  if (routes.length === 0 || routes.length > MAX_CANDIDATES) return undefined;
  const isUnserved = routes.some(({ described }) => described?.source === "lacks_it");
  // Where the source was read, it knows best which of its routes answers; the document can only confirm one.
  const isConfirmed = claim === "host" && routes.every(({ id }) => source.routes.some((it) => it.id === id));
  if (isAnswered && !isConfirmed && routes.some(({ described }) => described?.source !== "unread")) return undefined;
  const isGuess = strictness === "guess" || routes.length > 1 || isUnserved;
  const isExact = claim === "host" && request.method !== undefined && !best.some(({ isRebased }) => isRebased);
  const confidence = isGuess ? "possible" : isExact ? "exact" : "inferred";
  return { routes, confidence, rule: claim === "path" ? "openapi_path" : "openapi_server" };
}

/** Why a request may be meant for this service. */
export function claimOf(service: DescribedService, request: SeenRequest): "host" | "name" | "path" | undefined {
  const isPrivate = !service.isPublic && !isPublicHost(request.url.host);
  return namedBy(service, request) ?? (isPrivate || service.adopted.has(baseKey(request)) ? "path" : undefined);
}

function namedBy(
  { hosts, words }: Pick<DescribedService, "hosts" | "words">,
  { url: { host, baseLabel } }: SeenRequest,
): "host" | "name" | undefined {
  if (hosts.has(host.replace(/:(80|443)$/, ""))) return "host";
  return wordsOf(`${isPublicHost(host) ? "" : host} ${baseLabel}`).some((word) => words.has(word)) ? "name" : undefined;
}

function matchIn(
  { match, matchBare, bases }: DescribedService,
  request: SeenRequest,
  strictness: Strictness,
): { routes: readonly Route[]; isRebased: boolean } {
  const { method, url } = request;
  const direct = match(method, url.segments, strictness);
  if (direct.length > 0) return { routes: direct, isRebased: false };
  const others = (bases.get(baseKey(request))?.rebases ?? []).flatMap((rebase) => {
    const segments = rebased(url.segments, rebase);
    return segments ? [match(method, segments, strictness)] : [];
  });
  const bare = url.hasUnknownBase ? matchBare(method, url.segments, strictness) : [];
  return { routes: [bare, ...others].find(({ length }) => length > 0) ?? [], isRebased: true };
}

import type { Project } from "../../../../schemas/bound.ts";
import { groupBy, memoize } from "../../../graph/multimap.ts";
import { HOLE } from "../values/template.ts";
import { hasLiteral, type RequestUrl } from "./request-url.ts";
import { type MatchRoutes, type Route, type RouteSegment } from "./route-table.ts";

export interface SeenRequest {
  readonly client: Project;
  readonly method: string | undefined;
  readonly url: RequestUrl;
}

/** A base path that one side has and the other lacks, as a proxy or a host would add or remove it. */
export interface Rebase {
  readonly strip: readonly string[];
  readonly add: readonly string[];
}

/** What all the requests of one client to one host show together. */
export interface Base {
  readonly rebases: readonly Rebase[];
  /** The share of its distinct requests that the estate's routes answer. */
  readonly answered: number;
  readonly requests: number;
}

const MAX_PREFIX = 3;

export function baseKey({ client, url }: SeenRequest): string {
  return `${client.key} ${url.host}`;
}

export function rebased(segments: readonly string[], { strip, add }: Rebase): string[] | undefined {
  if (!strip.every((segment, index) => segments[index]?.toLowerCase() === segment)) return undefined;
  const rest = segments.slice(strip.length);
  return hasLiteral(rest) ? [...add, ...rest] : undefined;
}

export function inferBases(
  seen: readonly SeenRequest[],
  routes: readonly Route[],
  match: MatchRoutes,
): Map<string, Base> {
  const prefixes = routePrefixes(routes);
  const explains = explainer(routes, match);
  const groups = groupBy(
    seen.filter(({ url }) => hasLiteral(url.segments)),
    baseKey,
  );
  return new Map([...groups].map(([key, requests]) => [key, inferBase(distinct(requests), match, prefixes, explains)]));
}

function inferBase(
  requests: readonly SeenRequest[],
  match: MatchRoutes,
  prefixes: readonly string[][],
  explains: Explains,
): Base {
  let missed = requests.filter(({ method, url }) => match(method, url.segments, "strict").length === 0);
  const strips = distinctPaths(
    missed.flatMap(({ url }) => leadingLiterals(url.segments.map((it) => it.toLowerCase()))),
  );
  const candidates = [...strips.map((strip) => ({ strip, add: [] })), ...prefixes.map((add) => ({ strip: [], add }))];
  const scored = candidates.map((rebase) => ({
    rebase,
    explained: missed.filter((request) => explains(rebase, request)),
  }));
  const rebases: Rebase[] = [];
  for (const { rebase, explained } of scored.toSorted((a, b) => b.explained.length - a.explained.length)) {
    const gained = explained.filter((request) => missed.includes(request));
    if (gained.length === 0) continue;
    const concerned = missed.filter(({ url }) => rebased(url.segments, rebase));
    if (gained.length * 2 < concerned.length) continue;
    if (gained.length < 2 && !isUsualPrefix(rebase)) continue;
    // Where most requests are answered as they stand, a few misses are not a missing base.
    if (
      rebase.add.length > 0 &&
      gained.length < requests.length - missed.length &&
      !gained.every(({ url }) => url.hasUnknownBase)
    )
      continue;
    rebases.push(rebase);
    missed = missed.filter((request) => !gained.includes(request));
  }
  return { rebases, requests: requests.length, answered: 1 - missed.length / requests.length };
}

type Explains = (rebase: Rebase, request: SeenRequest) => boolean;

/** Every prefix is tried on every miss, so most pairs are ruled out by an index before any route is matched. */
function explainer(routes: readonly Route[], match: MatchRoutes): Explains {
  const byLiteral = memoize((position: number) => groupBy(routes, ({ segments }) => literalOf(segments[position])));
  const bare = memoize((segment: string) => segment.toLowerCase().replaceAll(HOLE, ""));
  return (rebase, { method, url }) => {
    const { strip, add } = rebase;
    // The request itself must supply a literal: `/{id}` under some prefix would explain anything.
    const fitting = byLiteral(add.length).get(bare(url.segments[strip.length] ?? ""));
    if (!fitting?.some(({ segments }) => add.every((text, at) => (literalOf(segments[at]) ?? text) === text)))
      return false;
    const segments = rebased(url.segments, rebase);
    return (
      segments !== undefined &&
      match(method, segments, "strict").some((route) => route.segments[add.length]?.kind === "literal")
    );
  };
}

function literalOf(segment: RouteSegment | undefined): string | undefined {
  return segment?.kind === "literal" ? segment.text : undefined;
}

/** One request alone is evidence enough only for a prefix such as `/api/v1`. */
function isUsualPrefix({ strip, add }: Rebase): boolean {
  return [...strip, ...add].every((segment) => /^(api|rest|v\d+(\.\d+)?)$/.test(segment));
}

function routePrefixes(routes: readonly Route[]): string[][] {
  const texts = routes.map(({ segments }) => segments.map((part) => (part.kind === "literal" ? part.text : HOLE)));
  const shared = [...groupBy(texts.flatMap(leadingLiterals), (prefix) => prefix.join("/")).values()];
  return shared.flatMap(([prefix, ...others]) =>
    prefix && (others.length > 0 || isUsualPrefix({ strip: [], add: prefix })) ? [prefix] : [],
  );
}

function leadingLiterals(segments: readonly string[]): string[][] {
  return Array.from({ length: Math.min(MAX_PREFIX, segments.length - 1) }, (_, index) =>
    segments.slice(0, index + 1),
  ).filter((prefix) => prefix.every((segment) => !segment.includes(HOLE)));
}

function distinctPaths(paths: readonly string[][]): string[][] {
  return [...new Map(paths.map((path) => [path.join("/"), path])).values()];
}

function distinct(requests: readonly SeenRequest[]): SeenRequest[] {
  return [
    ...new Map(requests.map((request) => [`${request.method} ${request.url.segments.join("/")}`, request])).values(),
  ];
}

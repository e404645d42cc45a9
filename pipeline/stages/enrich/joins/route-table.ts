import type { Project } from "../../../../schemas/bound.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import type { ApiOperation } from "../../../../schemas/openapi-facts.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { HOLE } from "../values/template.ts";
import { fitsHoles } from "./pattern.ts";
import { hasLiteral } from "./request-url.ts";

export interface Route {
  readonly id: SymbolId;
  readonly method: string;
  readonly project: Project;
  readonly segments: readonly RouteSegment[];
  /** As an OpenAPI document has it. */
  readonly described?: Pick<ApiOperation, "servers" | "path"> & {
    readonly isPublic: boolean;
    /** What the source of its service says, where that was read. */
    readonly source: "unread" | "has_it" | "lacks_it";
  };
}

export type RouteSegment =
  { readonly kind: "literal" | "mixed"; readonly text: string } | { readonly kind: "parameter" | "optional" | "rest" };

export function routeSegments(path: string): RouteSegment[] {
  return path
    .split("/")
    .filter(Boolean)
    .map((segment): RouteSegment => {
      if (/^\{\*[^{}]*\}$/.test(segment)) return { kind: "rest" };
      if (/^\{[^{}]*\?\}$/.test(segment)) return { kind: "optional" };
      if (/^\{[^{}]*\}$/.test(segment)) return { kind: "parameter" };
      const text = segment.toLowerCase().replaceAll(/\{[^{}]*\}/g, HOLE);
      return { kind: text.includes(HOLE) ? "mixed" : "literal", text };
    });
}

/** `guess` lets a hole of the request stand for a literal segment of the route. */
export type Strictness = "strict" | "guess";

/** The routes that answer a request: those that a router would pick first, in one `service` if given. */
export type MatchRoutes = (
  method: string | undefined,
  segments: readonly string[],
  strictness: Strictness,
  service?: string,
) => readonly Route[];

export function createRouteMatcher(routes: readonly Route[]): MatchRoutes {
  const known = new Map<string, readonly Route[]>();
  const open = routes.filter(({ segments }) => segments[0]?.kind !== "literal");
  const byStart = groupBy(routes, ({ segments: [first] }) => (first?.kind === "literal" ? first.text : ""));
  return (method, segments, strictness, service) => {
    const key = `${strictness} ${service} ${method} ${segments.join("/")}`;
    let matches = known.get(key);
    if (!matches) {
      const start = segments[0]?.toLowerCase();
      const near = !start || start.includes(HOLE) ? routes : [...(byStart.get(start) ?? []), ...open];
      const own = service ? near.filter(({ project }) => project.key === service || project.repo === service) : near;
      known.set(key, (matches = bestMatches(own, method, segments, strictness)));
    }
    return matches;
  };
}

function bestMatches(
  routes: readonly Route[],
  method: string | undefined,
  segments: readonly string[],
  strictness: Strictness,
): Route[] {
  const lower = segments.map((segment) => segment.toLowerCase());
  const matches: { route: Route; rank: string }[] = [];
  for (const route of routes) {
    if (method && route.method !== method && route.method !== "ANY") continue;
    const rank = rankOf(route, lower, strictness);
    if (rank === undefined) continue;
    // A guess in which no fixed text of the one meets fixed text of the other rests on nothing.
    const isGrounded =
      strictness === "strict" ||
      route.segments.some((part, index) => "text" in part && hasLiteral(lower.slice(index, index + 1)));
    if (isGrounded) matches.push({ route, rank });
  }
  if (strictness === "guess") return matches.map(({ route }) => route);
  const best = matches.reduce((top, { rank }) => (rank > top ? rank : top), "");
  return matches.filter(({ rank }) => rank === best).map(({ route }) => route);
}

/** One digit for each segment, so that ranks compare as strings, from the left. */
function rankOf(
  { segments: parts, method }: Route,
  segments: readonly string[],
  strictness: Strictness,
): string | undefined {
  let rank = "";
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index]!;
    const segment = segments[index];
    // A route that takes every path says nothing about any.
    if (part.kind === "rest") return parts.some(({ kind }) => kind === "literal") ? `${rank}0` : undefined;
    if (segment === undefined && part.kind !== "optional") return undefined;
    const score = segment === undefined ? 1 : scoreOf(part, segment, index === segments.length - 1, strictness);
    if (score === 0) return undefined;
    rank += score;
  }
  return segments.length > parts.length ? undefined : `${rank}${method === "ANY" ? 8 : 9}`;
}

function scoreOf(part: RouteSegment, segment: string, isLast: boolean, strictness: Strictness): number {
  if (!("text" in part)) return 2;
  if (part.text === segment) return 5;
  if (part.kind === "mixed") return fitsHoles(part.text, segment) ? 3 : 0;
  if (!segment.includes(HOLE)) return 0;
  // What is glued to the end of a path is nearly always its query string.
  if (isLast && segment.replaceAll(HOLE, "") === part.text && segment.startsWith(part.text)) return 4;
  return strictness === "guess" && fitsHoles(segment, part.text) ? 1 : 0;
}

import { append, groupBy } from "../../../../graph/multimap.ts";
import { fitsHoles } from "../pattern.ts";
import type { Route, RouteSegment } from "../route-table.ts";

export interface Shape {
  readonly method: string;
  readonly segments: readonly RouteSegment[];
}

interface Cut<Whole> {
  readonly whole: Whole;
  readonly prefix: string;
  readonly rest: readonly RouteSegment[];
}

const MAX_PREFIX = 4;

/** The routes of one project that stand for each operation, under the one change of base path that pairs the most. */
export function pairRoutes<Operation extends Shape>(
  operations: readonly Operation[],
  routes: readonly Route[],
): Map<Operation, Route[]> {
  const near = indexCuts(routes.flatMap(cuts));
  const unchanged = new Map<Operation, Route[]>();
  const pairings = new Map([[" ", unchanged]]);
  for (const cut of operations.flatMap(cuts)) {
    for (const other of near(cut.rest)) {
      if (!serves(other.whole, cut.whole, other.rest, cut.rest)) continue;
      const key = `${cut.prefix} ${other.prefix}`;
      // `/{id}` would pair with anything under some prefix.
      if (key !== " " && !cut.rest.some(({ kind }) => kind === "literal")) continue;
      const pairs = pairings.get(key) ?? new Map<Operation, Route[]>();
      pairings.set(key, pairs);
      append(pairs, cut.whole, other.whole);
    }
  }
  const [best] = [...pairings]
    .filter(([key, pairs]) => key === " " || isBaseChange(key, pairs.size))
    .toSorted(([a, first], [b, second]) => second.size - first.size || a.length - b.length);
  const pairs = new Map([...(best?.[1] ?? []), ...unchanged]);
  return new Map([...pairs].map(([operation, fitting]) => [operation, closest(operation, fitting)]));
}

/** Another version is no other base, and one pair alone is evidence only for a prefix such as `/api/v1`. */
function isBaseChange(key: string, pairs: number): boolean {
  const [ours, theirs] = key.split(" ").map((prefix) => /(?:^|\/)v(\d+)/.exec(prefix)?.[1]);
  if (ours && theirs && ours !== theirs) return false;
  return pairs > 1 || key.split(/[ /]/).every((segment) => /^(api|rest|v[\d.]+|)$/.test(segment));
}

/** Each way to take leading fixed segments off. */
function cuts<Whole extends Shape>(whole: Whole): Cut<Whole>[] {
  const found = [{ whole, prefix: "", rest: whole.segments }];
  let prefix = "";
  for (const [index, part] of whole.segments.slice(0, -1).slice(0, MAX_PREFIX).entries()) {
    if (!("text" in part)) break;
    prefix += `/${part.text}`;
    found.push({ whole, prefix, rest: whole.segments.slice(index + 1) });
  }
  return found;
}

/** Gives the cuts that could fit a path. Most paths have only fixed segments and parameters, and are looked up whole. */
function indexCuts(all: readonly Cut<Route>[]): (path: readonly RouteSegment[]) => Cut<Route>[] {
  const isPlain = (path: readonly RouteSegment[]): boolean =>
    path.every(({ kind }) => kind === "literal" || kind === "parameter");
  const keyOf = (path: readonly RouteSegment[]): string =>
    path.map((part) => ("text" in part ? part.text : "{}")).join("/");
  const whole = groupBy(
    all.filter(({ rest }) => isPlain(rest)),
    ({ rest }) => keyOf(rest),
  );
  const others = groupBy(
    all.filter(({ rest }) => !isPlain(rest)),
    ({ rest }) => startOf(rest),
  );
  const byStart = groupBy(all, ({ rest }) => startOf(rest));
  return (path) => {
    const starts = [...new Set([startOf(path), ""])];
    if (!isPlain(path)) return starts.flatMap((start) => byStart.get(start) ?? []);
    return [...(whole.get(keyOf(path)) ?? []), ...starts.flatMap((start) => others.get(start) ?? [])];
  };
}

function startOf([first]: readonly RouteSegment[]): string {
  return first?.kind === "literal" ? first.text : "";
}

function serves(route: Shape, operation: Shape, ours: Shape["segments"], theirs: Shape["segments"]): boolean {
  if (route.method !== operation.method && route.method !== "ANY") return false;
  if (theirs.length > ours.length) return false;
  return ours.every((part, index) => {
    const other = theirs[index];
    if (!other) return part.kind === "optional" || part.kind === "rest";
    if (!("text" in part) || !("text" in other)) return !("text" in part) && !("text" in other);
    return part.text === other.text || fitsHoles(part.text, other.text) || fitsHoles(other.text, part.text);
  });
}

/** A route with the very verb and shape is the one that is meant, not also one that takes more. */
function closest(operation: Shape, routes: readonly Route[]): Route[] {
  const distance = ({ method, segments }: Route): number =>
    Number(method !== operation.method) + segments.filter(({ kind }) => kind === "optional" || kind === "rest").length;
  const least = Math.min(...routes.map(distance));
  return [...new Set(routes)].filter((route) => distance(route) === least);
}

import { append, groupBy } from "../../../../graph/multimap.ts";
import { fitsHoles } from "../pattern.ts";
import type { Route, RouteSegment } from "../route-table.ts";

export interface Shape {
  readonly method: string;
  readonly segments: readonly RouteSegment[];
}

const MAX_PREFIX = 4;

/** The routes of one project that stand for each operation, under the one change of base path that pairs the most. */
export function pairRoutes<Operation extends Shape>(
  operations: readonly Operation[],
  routes: readonly Route[],
): Map<Operation, Route[]> {
  const byStart = groupBy(routes.flatMap(cuts), ({ rest }) => startOf(rest));
  const unchanged = new Map<Operation, Route[]>();
  const pairings = new Map([[" ", unchanged]]);
  const open = routes.filter(({ segments: [first] }) => first && first.kind !== "literal").flatMap(cuts);
  for (const cut of operations.flatMap(cuts)) {
    const start = startOf(cut.rest);
    for (const other of [...(byStart.get(start) ?? []), ...(start === "" ? [] : open)]) {
      const key = `${cut.prefix} ${other.prefix}`;
      if (!serves(other.whole, cut.whole, other.rest, cut.rest)) continue;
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
function cuts<Whole extends Shape>(whole: Whole): { whole: Whole; prefix: string; rest: readonly RouteSegment[] }[] {
  const found = [{ whole, prefix: "", rest: whole.segments }];
  let prefix = "";
  for (const [index, part] of whole.segments.slice(0, -1).slice(0, MAX_PREFIX).entries()) {
    if (!("text" in part)) break;
    prefix += `/${part.text}`;
    found.push({ whole, prefix, rest: whole.segments.slice(index + 1) });
  }
  return found;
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

import type { BrokenCaller, BrokenContract } from "../../../../schemas/answers/contracts.ts";
import { cell } from "../../../graph/cell.ts";
import { counterpart, type Link, linkKey, type Side, siteOf, unchanged } from "./load-side.ts";
import { overlap } from "./route-shape.ts";
import { newGaps, type Removal, removals, strandedCalls } from "./stranded-calls.ts";

const UNSERVED = new Set(["no_such_route", "verb_not_served"]);

/** Routes that are gone, or answer to another verb or path, while a client still asks for the old one. */
export async function brokenRoutes(base: Side, head: Side): Promise<BrokenContract[]> {
  const requests = base.links("requests");
  const gone = removals(base, head, ["route"], requests);
  if (gone.length === 0) return [];
  const gaps = await newGaps(base, head, "request");
  const successorsOf = successors(base, head);
  const known = new Set(requests.map((link) => linkKey(base, link)));
  const fresh = head.links("requests").filter((link) => !known.has(linkKey(head, link)));

  return Promise.all(
    gone.map(async (removal): Promise<BrokenContract> => {
      const [id, name] = [cell(base.symbols.id, removal.target), cell(base.symbols.name, removal.target)];
      const next = successorsOf(removal.target);
      const became = next.map((route) => cell(head.symbols.name, route));
      const stranded = strandedCalls(
        removal,
        gaps,
        [base, head],
        (gap, wasCaller) => (wasCaller || UNSERVED.has(gap.reason)) && overlap(gap.name, name, wasCaller),
        (gap) => `still requests ${gap.name.replace(" {}/", " /")}`,
      );
      const callers = [...stranded, ...(await fallingThrough(removal, fresh, base, head))];
      const [first] = next;
      if (first === undefined) {
        const message = `${name} is removed, but is still requested.`;
        const place = base.placeOf(removal.target);
        return { kind: "route_removed", id, name, message, ...place, side: "base", became, callers };
      }
      const message = `${name} became ${became.join(" and ")}, but is still requested as it was.`;
      return { kind: "route_changed", id, name, message, ...head.placeOf(first), side: "head", became, callers };
    }),
  );
}

/** The new routes that run what a removed one ran: its handler or, for an inline one, the same calls from its file. */
function successors(base: Side, head: Side): (route: number) => number[] {
  // Ids tell overloads apart; names survive a change of parameters.
  const ways = (["id", "name"] as const).map((column) => ({
    before: handlersIn(base, column),
    added: [...handlersIn(head, column)].filter(([route]) => counterpart(route, head, base) === undefined),
  }));
  return (route) =>
    ways
      .map(({ before, added }) => added.filter(([, handler]) => handler === before.get(route)).map(([row]) => row))
      .find((routes) => routes.length > 0) ?? [];
}

function handlersIn(side: Side, column: "id" | "name"): Map<number, string> {
  const handlers = new Map<number, string>();
  for (const { source, target } of side.links("handled_by", "calls", "executes", "reads", "writes")) {
    if (cell(side.symbols.kind, source) !== "route") continue;
    const { repo, path } = side.placeOf(source);
    handlers.set(source, `${handlers.get(source) ?? `${repo}/${path}`}\n${cell(side.symbols[column], target)}`);
  }
  return handlers;
}

/** Callers that are as they were, and now end at a route that was there for something else, or is only a guess. */
async function fallingThrough(
  { target, links }: Removal,
  fresh: readonly Link[],
  base: Side,
  head: Side,
): Promise<BrokenCaller[]> {
  const name = cell(base.symbols.name, target);
  const fallen = links.flatMap((old) => {
    const source = unchanged(old.source, base, head);
    const now = fresh.filter((link) => link.source === source);
    const isServed = (link: Link): boolean =>
      (link.confidence !== "possible" || old.confidence === "possible") &&
      counterpart(link.target, head, base) === undefined;
    const fitting = now.filter((link) => overlap(cell(head.symbols.name, link.target), name, false));
    return fitting.some(isServed) ? [] : fitting.map((link) => ({ link, confidence: old.confidence }));
  });
  return Promise.all(
    fallen.map(async ({ link, confidence }) =>
      head.caller(
        link.source,
        await siteOf(link, head),
        confidence,
        link.confidence === "possible"
          ? `still requests ${name}`
          : `now reaches ${cell(head.symbols.name, link.target)} instead`,
      ),
    ),
  );
}

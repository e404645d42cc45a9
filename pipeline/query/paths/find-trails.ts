import { weakest, type Confidence } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import { findLegs, isStop, type Course, type Leg } from "./find-legs.ts";

/** Legs end to end, from what runs to what is run. */
export interface Trail {
  readonly legs: readonly Leg[];
  /** What tells it from other trails: its stops, and an end in code that is not the anchor. */
  readonly stops: readonly number[];
  readonly confidence: Confidence;
  readonly length: number;
}

export interface Trails {
  readonly trails: readonly Trail[];
  readonly capped: boolean;
}

/** Procedures that call procedures multiply the combinations. Past this, only a trail with a new stop goes on. */
const TRAILS_THROUGH_A_STOP = 200;

/** Gives, for a start, one trail for each sequence of stops that leads away from it. */
export function trailFinder(course: Course): (start: number) => Trails {
  const { graph, up, goals } = course;
  const known = new Map<number, Leg[]>();

  function onward(at: number, { legs }: Trail): Leg[] {
    const last = up ? legs[0] : legs.at(-1);
    const kind = cell(graph.symbols.kind, at);
    if (last && (!isStop(graph, at) || goals?.has(at) || (up && kind === "screen"))) return [];
    const found = known.get(at) ?? findLegs(course, at);
    known.set(at, found);
    if (!last || kind !== "table") return found;
    // Beyond a table lie its triggers, which only a write sets off.
    return found.filter((leg) => (up ? leg : last).access.includes("writes"));
  }

  return (start) => {
    const trails: Trail[] = [];
    const passed = new Map<number, { times: number; stops: Set<number> }>();
    let capped = false;
    const first: Trail = { legs: [], stops: isStop(graph, start) ? [start] : [], confidence: "exact", length: 0 };
    const queue: [number, Trail][] = [[start, first]];
    for (const [at, trail] of queue) {
      const next = onward(at, trail).filter(({ far }) => !trail.stops.includes(far));
      const isEnd = goals ? goals.has(at) : next.length === 0 || (!up && graph.symbols.kind[at] === "table");
      if (isEnd && trail.legs.length > 0) trails.push(trail);
      if (next.length === 0) continue;
      const before = passed.get(at) ?? { times: 0, stops: new Set<number>() };
      passed.set(at, before);
      if (before.times++ >= TRAILS_THROUGH_A_STOP && trail.stops.every((stop) => before.stops.has(stop))) {
        capped = true;
        continue;
      }
      for (const stop of trail.stops) before.stops.add(stop);
      for (const leg of next) {
        const step = { legs: [leg], stops: [leg.far], confidence: leg.confidence, length: leg.edges.length };
        queue.push([leg.far, up ? joinTrails(step, trail) : joinTrails(trail, step)]);
      }
    }
    return { trails, capped };
  };
}

export function joinTrails(above: Trail, below: Trail): Trail {
  return {
    legs: [...above.legs, ...below.legs],
    stops: [...above.stops, ...below.stops.slice(above.stops.at(-1) === below.stops[0] ? 1 : 0)],
    confidence: weakest(above.confidence, below.confidence),
    length: above.length + below.length,
  };
}

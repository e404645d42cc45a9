import { Confidence } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import { laneOf } from "../../graph/lane.ts";
import type { Symbols } from "../load-symbols.ts";
import { joinTrails, type Trail, type Trails } from "./find-trails.ts";

function doubt({ confidence }: Trail): number {
  return Confidence.options.indexOf(confidence);
}

function bestFirst(trails: readonly Trail[]): Trail[] {
  return trails.toSorted((a, b) => doubt(a) - doubt(b) || a.length - b.length);
}

/** Each way down to one symbol with each way on from it. Past `most`, each is paired only with the other side's best. */
export function pairTrails(above: Trails, below: Trails, most: number): Trails {
  const [tops, bottoms] = [bestFirst(above.trails), bestFirst(below.trails)];
  const capped = above.capped || below.capped;
  if (tops.length === 0 || bottoms.length === 0) return { trails: [...tops, ...bottoms], capped };
  const few = tops.length * bottoms.length <= most ? Infinity : Math.ceil(most / (tops.length + bottoms.length));
  const trails = tops.flatMap((top, index) =>
    (index < few ? bottoms : bottoms.slice(0, few)).map((bottom) => joinTrails(top, bottom)),
  );
  return { trails, capped: capped || trails.length < tops.length * bottoms.length };
}

/**
 * The best trail for each combination of stops. Those that cross most of the stack lead, then the surest. Among equals
 * the stops take turns, or one route with its hundred screens would fill the page.
 */
export function chooseTrails(symbols: Symbols, trails: readonly Trail[]): Trail[] {
  const distinct = new Map<string, Trail>();
  for (const trail of bestFirst(trails)) {
    const key = `${trail.stops.join()} ${trail.legs.flatMap(({ access }) => access).join()}`;
    if (!distinct.has(key)) distinct.set(key, trail);
  }
  const seen = new Map<number, number>();
  const ranked = [...distinct.values()].map((trail) => {
    // A trigger is a side effect, and must not put a path before the write that sets it off.
    const kinds = trail.stops.map((stop) => cell(symbols.kind, stop));
    const lanes = kinds.filter((kind) => kind !== "trigger").map(laneOf);
    const crosses = (["screen", "api", "sql", "table"] as const).map((lane) => lanes.includes(lane));
    const hasClient = lanes.indexOf("api") > 0;
    return { trail, span: [...crosses, hasClient].filter(Boolean).length, turn: 0 };
  });
  const common = new Set(trails[0]?.stops.filter((stop) => ranked.every(({ trail }) => trail.stops.includes(stop))));
  for (const entry of ranked.toSorted((a, b) => b.span - a.span)) {
    for (const stop of entry.trail.stops) {
      if (common.has(stop)) continue;
      const times = seen.get(stop) ?? 0;
      seen.set(stop, times + 1);
      entry.turn = Math.max(entry.turn, times);
    }
  }
  return ranked
    .toSorted((a, b) => b.span - a.span || doubt(a.trail) - doubt(b.trail) || a.turn - b.turn)
    .map(({ trail }) => trail);
}

import type { SymbolKind } from "../../../schemas/vocabulary.ts";
import { laneOf } from "../../graph/lane.ts";
import { groupBy, memoize } from "../../graph/multimap.ts";
import { meanOf } from "../../vectors/mean-of.ts";
import type { Dot } from "./dots.ts";
import type { Network } from "./network.ts";
import { strengths } from "./network.ts";
import type { Points } from "./seeds.ts";
import { scatter } from "./seeds.ts";
import { seedOf } from "../../text/seed-of.ts";

const LEAN = { screen: -1, api: -0.2, code: 0, sql: 1, table: 1 } as const;
const SMOOTHING_ROUNDS = 20;
/** The share of a community's wish that stays its own, against its neighbours'. */
const OWN_SHARE = 0.3;

/** Where in their disc the members would start: each near the seed of its declaration. */
export function memberWishes(members: readonly Dot[]): Points {
  const along = (axis: keyof Points): Float64Array =>
    Float64Array.from(members.map(({ seed, ownerSeed }) => scatter(ownerSeed, axis) + 0.2 * scatter(seed, axis)));
  return { x: along("x"), y: along("y") };
}

/**
 * Where on the map the communities would start: screens to the left, tables to the right, each project and repository
 * about its seed, and then all drawn towards their neighbours. These are averages, so a small edit moves them little.
 */
export function communityWishes(communities: readonly (readonly Dot[])[], between: Network): Points {
  const byProject = groupBy(communities.flat(), ({ row }) => row.project);
  const home = memoize((project: string) => {
    const dots = byProject.get(project)!;
    const at = (axis: keyof Points): number =>
      scatter(seedOf(project), axis) + scatter(seedOf(dots[0]!.row.repo), axis) / 2;
    return { x: 2 * leanOf(dots) + at("x") / 2, y: at("y") };
  });
  const mean = (members: readonly Dot[], axis: keyof Points): number =>
    members.reduce((sum, { row, ownerSeed }) => sum + home(row.project)[axis] + scatter(ownerSeed, axis) / 2, 0) /
    members.length;
  const x = Float64Array.from(communities, (members) => mean(members, "x") + 1.5 * leanOf(members));
  const y = Float64Array.from(communities, (members) => mean(members, "y"));
  return { x: smooth(x, between), y: smooth(y, between) };
}

/** Each group's mean projection, centred and scaled to spread as seeds do. A little of its seed parts equal ones. */
export function projectedWishes(groups: readonly (readonly Dot[])[], projection: Points): Points {
  const along = (axis: keyof Points): Float64Array => {
    const means = Float64Array.from(groups, (dots) => meanOf(dots.map(({ row }) => projection[axis][row.symbol]!)));
    const centre = meanOf([...means]);
    const spread = 2 * Math.sqrt(meanOf(Array.from(means, (mean) => (mean - centre) ** 2))) || 1;
    return means.map((mean, at) => (mean - centre) / spread + 0.02 * scatter(groups[at]![0]!.seed, axis));
  };
  return { x: along("x"), y: along("y") };
}

/** From -1 for screens to 1 for tables. A few such symbols count for little. */
function leanOf(dots: readonly Dot[]): number {
  const leans = dots.map(({ row }) => kindLean(row.kind)).filter((lean) => lean !== 0);
  return leans.reduce((sum, lean) => sum + lean, 0) / (leans.length + 3);
}

function kindLean(kind: SymbolKind): number {
  return kind === "component" || kind === "template" ? LEAN.screen : LEAN[laneOf(kind)];
}

function smooth(own: Float64Array, between: Network): Float64Array {
  const { starts, targets, weights } = between;
  const pulls = strengths(between);
  let values = own;
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    const last = values;
    values = own.map((value, node) => {
      const hold = OWN_SHARE * (pulls[node]! + 1);
      let sum = hold * value;
      for (let at = starts[node]!; at < starts[node + 1]!; at++) sum += weights[at]! * last[targets[at]!]!;
      return sum / (hold + pulls[node]!);
    });
  }
  return values;
}

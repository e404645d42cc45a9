import { meanOf } from "../../vectors/mean-of.ts";
import { seedOf } from "../../text/seed-of.ts";
import { normalise } from "../../vectors/space.ts";

const MOST_ROUNDS = 25;
const MOST_STARTS = 8;
/** How many rows are clustered over all starts, so that a large cohort gets fewer of them. */
const ROWS_IN_ALL = 4000;
/** Nearer than this, two rows are one point. */
const SAME = 1e-5;

/** A unit vector, as its values that are not zero and their places. */
export interface Row {
  readonly places: Uint32Array;
  readonly values: Float32Array;
}

export interface Cluster {
  /** Nearest to its centre first. */
  readonly rows: readonly number[];
  /** Their mean cosine with the centre. */
  readonly cohesion: number;
}

export function familiesFor(members: number): number {
  return Math.min(Math.max(Math.floor(members / 8), 2), 12);
}

/** By cosine: the tightest of several seeded starts. There are fewer than `k` only where rows coincide. */
export function kMeans(rows: readonly Row[], k: number, seed: number): Cluster[] {
  const size = 1 + rows.reduce((most, { places }) => Math.max(most, ...places), 0);
  const starts = Math.min(Math.floor(ROWS_IN_ALL / rows.length) || 1, MOST_STARTS);
  const tightness = (clusters: readonly Cluster[]): number =>
    clusters.reduce((sum, cluster) => sum + cluster.rows.length * cluster.cohesion, 0);
  return Array.from({ length: starts }, (_, start) =>
    settle(rows, firstCentres(rows, size, k, randomFrom(`${seed} ${start}`))),
  ).reduce((best, other) => (tightness(other) > tightness(best) + SAME ? other : best));
}

function randomFrom(seed: string): () => number {
  let state = seedOf(seed);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** k-means++: each next centre is drawn in proportion to its squared distance from those before. */
function firstCentres(rows: readonly Row[], size: number, k: number, random: () => number): Float32Array[] {
  const centres: Float32Array[] = [];
  const gaps = new Float64Array(rows.length).fill(2);
  while (centres.length < k) {
    let rest = random() * gaps.reduce((sum, gap) => sum + gap, 0);
    const drawn = gaps.findIndex((gap) => (rest -= gap) < 0);
    if (drawn < 0) break;
    const centre = centreOf([rows[drawn]!], size);
    centres.push(centre);
    rows.forEach((row, at) => {
      const gap = 1 - dot(row, centre);
      gaps[at] = Math.min(gaps[at]!, gap < SAME ? 0 : gap);
    });
  }
  return centres;
}

function settle(rows: readonly Row[], first: readonly Float32Array[]): Cluster[] {
  const homes = new Int32Array(rows.length).fill(-1);
  let centres = first;
  let groups: number[][] = [];
  for (let round = 0, moved = 1; moved > 0 && round < MOST_ROUNDS; round++) {
    groups = centres.map(() => []);
    moved = 0;
    for (const [at, row] of rows.entries()) {
      const home = nearest(row, centres);
      if (home !== homes[at]) moved++;
      groups[(homes[at] = home)]!.push(at);
    }
    centres = centres.map((centre, index) => {
      const own = groups[index]!.map((at) => rows[at]!);
      return own.length > 0 ? centreOf(own, centre.length) : centre;
    });
  }
  return groups.flatMap((group, index) => {
    const near = group.map((at) => ({ at, cosine: dot(rows[at]!, centres[index]!) }));
    const cohesion = meanOf(near.map(({ cosine }) => cosine));
    const ordered = near.toSorted((a, b) => b.cosine - a.cosine || a.at - b.at).map(({ at }) => at);
    return group.length > 0 ? [{ rows: ordered, cohesion }] : [];
  });
}

function nearest(row: Row, centres: readonly Float32Array[]): number {
  let [best, most] = [0, -Infinity];
  for (let index = 0; index < centres.length; index++) {
    const cosine = dot(row, centres[index]!);
    if (cosine > most) [best, most] = [index, cosine];
  }
  return best;
}

function centreOf(rows: readonly Row[], size: number): Float32Array {
  const centre = new Float32Array(size);
  for (const { places, values } of rows) for (let at = 0; at < places.length; at++) centre[places[at]!]! += values[at]!;
  normalise(centre);
  return centre;
}

function dot({ places, values }: Row, centre: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < places.length; at++) sum += values[at]! * centre[places[at]!]!;
  return sum;
}

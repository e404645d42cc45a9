import { meanOf } from "../../vectors/mean-of.ts";

const DEVIATIONS = 1.5;
const LEAST_EXCESS = 0.2;
const LEAST_LOSS = 0.25;

/** A cohort seen through one lens. */
export interface View {
  /** By member. */
  readonly distances: readonly number[];
  /** Up to this distance, a difference is noise. */
  readonly floor: number;
  /** Empty where there is nothing to point at, which makes the member no outlier. */
  readonly differences: (member: number) => string[];
}

export interface Spread {
  readonly mean: number;
  readonly deviation: number;
  readonly threshold: number;
  /** Farthest first. */
  readonly outliers: readonly { readonly member: number; readonly distance: number; readonly message: string }[];
}

/**
 * The deviation is the population's. With a sample's, no member of four can be more than 1.5 deviations from the mean,
 * however far off it is; with this one it can be 1.73.
 */
export function findOutliers({ distances, floor, differences }: View): Spread {
  const mean = meanOf(distances);
  const deviation = Math.sqrt(meanOf(distances.map((distance) => (distance - mean) ** 2)));
  const threshold = Math.max(mean + DEVIATIONS * deviation, floor);
  const outliers = distances
    .flatMap((distance, member) =>
      distance > threshold ? [{ member, distance, message: differences(member).join(" ") }] : [],
    )
    .filter(({ message }) => message !== "")
    .toSorted((a, b) => b.distance - a.distance || a.member - b.member);
  return { mean, deviation, threshold, outliers };
}

/** Siblings differ in their entity, so an outlier must lose a good part of the likeness that the median member has. */
export function noiseFloor(distances: readonly number[]): number {
  const median = medianOf(distances);
  // An outlier is one of the others for every member, and so raises the median of a small cohort.
  const seen = (distances.length - 2) / (distances.length - 1);
  return median + seen * Math.max(LEAST_EXCESS, LEAST_LOSS * (1 - median));
}

export function medianOf(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

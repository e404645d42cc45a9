import type { Side } from "./load-side.ts";

/** Which symbol of the base is which of the head. */
export interface Pairing {
  readonly base: Side;
  readonly head: Side;
  readonly toHead: Map<number, number>;
  readonly toBase: Map<number, number>;
}

export interface Unpaired {
  readonly gone: readonly number[];
  readonly come: readonly number[];
}

function pair({ toHead, toBase }: Pairing, was: number, now: number): void {
  if (toHead.has(was) || toBase.has(now)) return;
  toHead.set(was, now);
  toBase.set(now, was);
}

/** The groups of symbols, still unpaired, that share a key and have a member on each side. */
export function groupUnpaired(
  { base, head, toHead, toBase }: Pairing,
  { gone, come }: Unpaired,
  keyOf: (side: Side, symbol: number) => string | undefined,
): Unpaired[] {
  const groups = new Map<string, { gone: number[]; come: number[] }>();
  for (const was of gone) {
    const key = toHead.has(was) ? undefined : keyOf(base, was);
    if (key === undefined) continue;
    const group = groups.get(key) ?? { gone: [], come: [] };
    groups.set(key, group);
    group.gone.push(was);
  }
  for (const now of come) {
    const key = toBase.has(now) ? undefined : keyOf(head, now);
    if (key !== undefined) groups.get(key)?.come.push(now);
  }
  return [...groups.values()].filter((group) => group.come.length > 0);
}

/** Pairs those that are alone with their key on both sides. */
export function pairUnique(
  pairing: Pairing,
  among: Unpaired,
  keyOf: (side: Side, symbol: number) => string | undefined,
): void {
  for (const { gone, come } of groupUnpaired(pairing, among, keyOf)) {
    const [was, now] = [gone[0], come[0]];
    if (gone.length === 1 && come.length === 1 && was !== undefined && now !== undefined) pair(pairing, was, now);
  }
}

/** Pairs those whose features overlap most, if the shared part of the larger set is at least `least`. */
export function pairAlike(
  pairing: Pairing,
  { gone, come }: Unpaired,
  least: number,
  featuresOf: (side: Side, symbol: number) => readonly string[],
): void {
  const holders = new Map<string, number[]>();
  const sizes = new Map<number, number>();
  for (const was of gone.filter((it) => !pairing.toHead.has(it))) {
    const features = new Set(featuresOf(pairing.base, was));
    sizes.set(was, features.size);
    for (const feature of features) {
      if (!holders.get(feature)?.push(was)) holders.set(feature, [was]);
    }
  }
  const candidates = come
    .filter((now) => !pairing.toBase.has(now))
    .flatMap((now) => {
      const features = new Set(featuresOf(pairing.head, now));
      const shared = new Map<number, number>();
      for (const was of [...features].flatMap((it) => holders.get(it) ?? []))
        shared.set(was, (shared.get(was) ?? 0) + 1);
      return [...shared]
        .map(([was, count]) => ({ was, now, score: count / Math.max(features.size, sizes.get(was) ?? 0) }))
        .filter(({ score }) => score >= least);
    });
  for (const { was, now } of candidates.toSorted((a, b) => b.score - a.score)) pair(pairing, was, now);
}

import type { DecodedMap } from "../../../pipeline/map/decode-map.ts";
import { LANE_NAMES } from "../parts/words.ts";

export interface LegendEntry {
  readonly name: string;
  /** The name of a CSS custom property. */
  readonly colour: string;
  readonly count: number;
}

export interface Colouring {
  readonly legend: readonly LegendEntry[];
  /** For each node, its place in the legend. */
  readonly entries: ArrayLike<number>;
}

/** More colours than this cannot be told apart, so the smaller repositories share one. */
const REPO_COLOURS = 6;

export function mapColours({ meta, nodes }: DecodedMap, by: "lane" | "repo"): Colouring {
  const counts = meta.dictionaries[by].map(() => 0);
  for (const value of nodes[by]) counts[value]!++;
  if (by === "lane") {
    const legend = meta.dictionaries.lane.map((lane, at) => ({
      name: LANE_NAMES[lane],
      colour: `--${lane}`,
      count: counts[at]!,
    }));
    return { legend, entries: nodes.lane };
  }
  const bySize = [...counts.keys()].toSorted((a, b) => counts[b]! - counts[a]!);
  const legend = bySize.slice(0, REPO_COLOURS).map((repo, rank) => ({
    name: meta.dictionaries.repo[repo]!,
    colour: `--repo-${rank}`,
    count: counts[repo]!,
  }));
  const others = bySize.slice(REPO_COLOURS).reduce((sum, repo) => sum + counts[repo]!, 0);
  return {
    legend: [...legend, { name: "Others", colour: "--code", count: others }],
    entries: Array.from(nodes.repo, (repo) => Math.min(bySize.indexOf(repo), REPO_COLOURS)),
  };
}

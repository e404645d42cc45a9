import type { UndirectedGraph } from "graphology";
import forceAtlas2Module from "graphology-layout-forceatlas2";
import { commonJsDefault } from "./common-js-default.ts";
import type { Point } from "./pack-circles.ts";
import { sunflower } from "./pack-circles.ts";

const forceAtlas2 = commonJsDefault(forceAtlas2Module);

/** Below this, comparing every pair costs less than building the tree. */
const BARNES_HUT_FROM = 150;

/** ForceAtlas2 from a sunflower start, for a graph whose nodes are keyed 0 to N - 1. */
export function settle(graph: UndirectedGraph, iterations: number): Point[] {
  graph.updateEachNodeAttributes((node) => sunflower(Number(node) + 0.5, 6));
  const positions = forceAtlas2(graph, {
    iterations,
    settings: {
      barnesHutOptimize: graph.order >= BARNES_HUT_FROM,
      barnesHutTheta: 1.5,
      strongGravityMode: true,
      gravity: 0.05,
      scalingRatio: 2,
    },
  });
  return graph.mapNodes((node) => positions[node]!);
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { adjacency } from "../../pipeline/graph/adjacency.ts";
import { walk } from "../../pipeline/graph/walk.ts";
import { Confidence } from "../../schemas/vocabulary.ts";

const SIZE = 8;
type Edge = [source: number, target: number, confidence: Confidence];

function walkFrom(edges: Edge[], start: number, way: "down" | "up") {
  const [near, far] = way === "down" ? ([0, 1] as const) : ([1, 0] as const);
  const direction = {
    edgesAt: adjacency(
      edges.map((edge) => edge[near]),
      SIZE,
    ),
    far: edges.map((edge) => edge[far]),
    confidence: edges.map((edge) => edge[2]),
  };
  return walk(direction, [start], () => true);
}

test("a doubtful shortcut does not hide a certain path", () => {
  const edges: Edge[] = [
    [0, 2, "possible"],
    [0, 1, "exact"],
    [1, 2, "exact"],
    [2, 3, "inferred"],
    [3, 4, "exact"],
    [4, 0, "exact"],
    [5, 0, "exact"],
  ];
  expect([...walkFrom(edges, 0, "down")].map(([symbol, step]) => [symbol, step.from, step.confidence])).toEqual([
    [0, null, "exact"],
    [1, 0, "exact"],
    [2, 1, "exact"],
    [3, 2, "inferred"],
    [4, 3, "inferred"],
  ]);
});

test("walks up and down agree on what is reached, and how surely", () => {
  const symbol = fc.nat(SIZE - 1);
  const edges = fc.array(fc.tuple(symbol, symbol, fc.constantFrom(...Confidence.options)), { minLength: 8 });
  fc.assert(
    fc.property(edges, symbol, symbol, (all, a, b) => {
      expect(walkFrom(all, a, "down").get(b)?.confidence).toBe(walkFrom(all, b, "up").get(a)?.confidence);
    }),
    { seed: 1 },
  );
});

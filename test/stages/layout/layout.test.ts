import fc from "fast-check";
import { expect, test } from "vitest";
import { layout } from "../../../pipeline/stages/layout/layout.ts";
import { sketchGraph } from "../../support/sketch-graph.ts";

type Sketch = ReturnType<typeof sketchGraph>;

function classOf(name: string, methods: number, project = "shop/Api") {
  const members = Array.from({ length: methods }, (_, at) => ({ name: `${name}.m${at}`, parent: name, project }));
  return [{ name, kind: "class" as const, project }, ...members];
}

function membersByCommunity(graph: Sketch) {
  const { positions, communities } = layout(graph);
  return Object.fromEntries(
    communities.map(({ community, name }) => [
      name,
      positions.filter((row) => row.community === community).map((row) => graph.symbols[row.symbol]!.name),
    ]),
  );
}

function tangle(size: number, pairs: [number, number][]) {
  const symbols = Array.from({ length: size }, (_, at) => ({ name: `f${at}` }));
  return sketchGraph(
    symbols,
    pairs.map(([a, b]) => [`f${a % size}`, `f${b % size}`]),
  );
}

test("members stay with their class, which names the community, and scraps gather by project", () => {
  const graph = sketchGraph(
    [
      ...classOf("Orders", 3),
      ...classOf("Users", 3),
      { name: "lone" },
      { name: "stray" },
      { name: "elsewhere", project: "shop/Jobs" },
    ],
    [["Orders.m0", "Users.m0"]],
  );
  expect(membersByCommunity(graph)).toEqual({
    Orders: ["Orders", "Orders.m0", "Orders.m1", "Orders.m2"],
    Users: ["Users", "Users.m0", "Users.m1", "Users.m2"],
    "Rest of Api": ["lone", "stray"],
    elsewhere: ["elsewhere"],
  });
});

test("communities with one name are told apart by project", () => {
  const graph = sketchGraph([...classOf("A", 3), ...classOf("B", 3, "shop/Jobs")]);
  for (const symbol of graph.symbols) if (symbol.kind === "class") symbol.name = "Program";
  expect(Object.keys(membersByCommunity(graph))).toEqual(["Program (Api)", "Program (Jobs)"]);
});

test("data members, inherited copies and wrapper files get no dot; a property that runs code does", () => {
  const graph = sketchGraph(
    [
      { name: "Order.cs", kind: "file" },
      { name: "Order", kind: "class", parent: "Order.cs" },
      { name: "Order.id", kind: "field", parent: "Order" },
      { name: "Order.Name", kind: "property", parent: "Order" },
      { name: "Order.Total", kind: "property", parent: "Order" },
      { name: "Order.Sum", parent: "Order" },
      { name: "Order.Save", parent: "Order", origin: "Order.Sum" },
      { name: "Program.cs", kind: "file" },
    ],
    [
      ["Order.Total", "Order.Sum"],
      ["Program.cs", "Order.Name"],
    ],
  );
  expect(Object.values(membersByCommunity(graph)).flat().toSorted()).toEqual([
    "Order",
    "Order.Sum",
    "Order.Total",
    "Program.cs",
  ]);
});

test("a community that is too large is split again", () => {
  // Beside a much heavier clique, modularity prefers to keep the whole ring of classes together.
  const ring = Array.from({ length: 5 }, (_, at) => classOf(`C${at}`, 99)).flat();
  const clique = Array.from({ length: 300 }, (_, at) => ({ name: `k${at}` }));
  const links = ring.map(({ name }, at): [string, string] => [name, ring[(at + 100) % ring.length]!.name]);
  const dense = clique.flatMap((a) => clique.map((b): [string, string] => [a.name, b.name]));
  const { communities } = layout(sketchGraph([...ring, ...clique], [...links, ...dense]));
  expect(communities.filter(({ size }) => size > 400)).toEqual([]);
  expect(communities.reduce((sum, { size }) => sum + size, 0)).toBe(800);
});

test("for any graph: no overlap, every dot inside its community, and the same result twice", () => {
  const pairs = fc.array(fc.tuple(fc.nat(1000), fc.nat(1000)), { maxLength: 300, size: "max" });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 120 }), pairs, (size, links) => {
      const { positions, communities } = layout(tangle(size, links));
      const apart = (a: { x: number; y: number }, b: { x: number; y: number }) => Math.hypot(a.x - b.x, a.y - b.y);
      expect(positions.map((row) => row.symbol)).toEqual([...Array(size).keys()]);
      expect(positions.every((a) => positions.every((b) => a === b || apart(a, b) > 1.99))).toBe(true);
      expect(positions.every((a) => apart(a, communities[a.community]!) < communities[a.community]!.radius)).toBe(true);
      expect(communities.every((a) => communities.every((b) => a === b || apart(a, b) > a.radius + b.radius))).toBe(
        true,
      );
      expect(layout(tangle(size, links))).toEqual({ positions, communities });
    }),
    { numRuns: 20 },
  );
});

test.each([
  [0, 1, 2],
  [2, 0, 1],
  [1, 2, 0],
])("screens lie left of tables, in whatever order they come (%i %i %i)", (...order) => {
  const groups = [
    [...classOf("Page", 5), { name: "/orders", kind: "screen" as const, parent: "Page" }],
    classOf("Service", 5),
    [...classOf("Store", 5), { name: "dbo.Order", kind: "table" as const, parent: "Store" }],
  ];
  const graph = sketchGraph(
    order.flatMap((at) => groups[at]!),
    [
      ["Page.m0", "Service.m0"],
      ["Service.m1", "Store.m0"],
    ],
  );
  const { Page, Store } = Object.fromEntries(layout(graph).communities.map((row) => [row.name, row]));
  expect(Page!.x).toBeLessThan(Store!.x);
  expect(Page!.y).toBeCloseTo(Store!.y);
});

test("an empty graph has an empty map", () => {
  expect(layout(sketchGraph([]))).toEqual({ positions: [], communities: [] });
});

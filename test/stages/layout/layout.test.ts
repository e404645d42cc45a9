import fc from "fast-check";
import { expect, test } from "vitest";
import { layout } from "../../../pipeline/stages/layout/layout.ts";
import { sketchGraph } from "../../support/sketch-graph.ts";

type Sketch = ReturnType<typeof sketchGraph>;

function classOf(name: string, methods: number, project = "shop/Api") {
  const members = Array.from({ length: methods }, (_, at) => ({ name: `${name}.m${at}`, parent: name, project }));
  return [{ name, kind: "class" as const, project }, ...members];
}

async function membersByCommunity(graph: Sketch) {
  const { positions, communities } = await layout(graph);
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

/** Groups of classes that mostly call each other. The edit adds a class at the front and removes three methods. */
function features(count: number, isEdited = false) {
  let state = 7;
  const below = (limit: number) => (state = (state * 48271) % 0x7fffffff) % limit;
  const symbols = Array.from({ length: count * 12 }, (_, at) => {
    const feature = Math.floor(at / 12);
    return classOf(`F${feature}C${at % 12}`, 4 + below(10), `shop/P${feature % 5}`);
  }).flat();
  const links = symbols.map(({ name }): [string, string] => {
    const feature = below(8) === 0 ? below(count) : Number.parseInt(name.slice(1));
    return [name, `F${feature}C${below(12)}.m${below(4)}`];
  });
  if (!isEdited) return sketchGraph(symbols, links);
  const gone = new Set(["F0C0.m0", "F9C3.m1", "F21C7.m2"]);
  return sketchGraph(
    [...classOf("Added", 3, "shop/P3"), ...symbols.filter(({ name }) => !gone.has(name))],
    [["Added.m0", "F3C1.m0"], ...links.filter((ends) => !ends.some((end) => gone.has(end)))],
  );
}

test("members stay with their class, which names the community, and scraps gather by project or repository", async () => {
  const graph = sketchGraph(
    [
      ...classOf("Orders", 3),
      ...classOf("Users", 3),
      { name: "lone" },
      { name: "stray" },
      { name: "odd" },
      { name: "spare" },
      { name: "elsewhere", project: "shop/Jobs" },
      { name: "afar", project: "shop/Tools" },
    ],
    [["Orders.m0", "Users.m0"]],
  );
  expect(await membersByCommunity(graph)).toEqual({
    Orders: ["Orders", "Orders.m0", "Orders.m1", "Orders.m2"],
    Users: ["Users", "Users.m0", "Users.m1", "Users.m2"],
    "Rest of Api": ["lone", "stray", "odd", "spare"],
    "Rest of shop": ["elsewhere", "afar"],
  });
});

test("no two communities have one name", async () => {
  const graph = sketchGraph([...classOf("A", 5), ...classOf("B", 4, "shop/Jobs"), ...classOf("C", 3, "shop/Jobs")]);
  for (const symbol of graph.symbols) if (symbol.kind === "class") symbol.name = "Program";
  expect(Object.keys(await membersByCommunity(graph))).toEqual(["Program", "Program (Jobs)", "Program 2"]);
});

test("a name is what the members share, never a role, a base class or a test", async () => {
  const families = [
    ["TaxRatesController", "TaxRateService", "TaxRateRepository"],
    ["PageBase", "Checkout"],
    ["MailFixture", "Postman"],
  ];
  const graph = sketchGraph(
    [
      ...families.flat().flatMap((name) => classOf(name, /Base|Fixture/.test(name) ? 6 : 2)),
      // Weight elsewhere lets each family become one community.
      ...classOf("Ballast", 390),
    ].map((symbol) => ({ ...symbol, is_test: symbol.name.startsWith("MailFixture") })),
    [
      ["TaxRatesController.m0", "TaxRateService.m0"],
      ["TaxRateService.m0", "TaxRateRepository.m0"],
      ["Checkout", "PageBase", { relation: "inherits" }],
      ["MailFixture.m0", "Postman.m0"],
    ],
  );
  const members = await membersByCommunity(graph);
  expect(Object.keys(members)).toEqual(["Tax Rates", "Checkout", "Postman", "Ballast"]);
  expect(members.Checkout).toContain("PageBase");
  expect(members.Postman).toEqual(["MailFixture", "Postman", "Postman.m0", "Postman.m1"]);
});

test("data members, inherited copies, a migration's steps and wrapper files get no dot; a property that runs code does", async () => {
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
      { name: "Seed", kind: "class", pattern: "migration" },
      { name: "Seed.Up", parent: "Seed" },
    ],
    [
      ["Order.Total", "Order.Sum"],
      ["Program.cs", "Order.Name"],
    ],
  );
  expect(
    Object.values(await membersByCommunity(graph))
      .flat()
      .toSorted(),
  ).toEqual(["Order", "Order.Sum", "Order.Total", "Program.cs", "Seed"]);
});

test("a community that is too large is split again", async () => {
  // Beside much heavier classes, modularity prefers to keep five linked stars together.
  const hubs = ["a", "b", "c", "d", "e"];
  const spokes = hubs.flatMap((hub) => Array.from({ length: 90 }, (_, at): [string, string] => [`${hub}${at}`, hub]));
  const rim = hubs.flatMap((hub, at) => hubs.slice(0, at).map((other): [string, string] => [hub, other]));
  const stars = [...hubs, ...spokes.map(([leaf]) => leaf)].map((name) => ({ name }));
  const ballast = hubs.flatMap((hub) => classOf(`Heavy${hub}`, 299));
  const { communities } = await layout(sketchGraph([...stars, ...ballast], [...spokes, ...rim]));
  expect(communities.map(({ size }) => size)).toEqual([91, 91, 91, 91, 91, 300, 300, 300, 300, 300]);
});

test("threads change nothing", async () => {
  const graph = features(42);
  const alone = await layout(graph, 1);
  expect(alone.positions.length).toBeGreaterThan(4000);
  expect(await layout(graph, 3)).toEqual(alone);
});

test("a small edit leaves the map recognisable, though every row number changes", async () => {
  const [before, after] = [features(40), features(40, true)];
  const [old, edited] = [await layout(before), await layout(after)];
  const now = new Map(edited.positions.map((row) => [after.symbols[row.symbol]!.id, row]));
  const pairs = old.positions.flatMap((was) => {
    const is = now.get(before.symbols[was.symbol]!.id);
    return is ? [{ was, is }] : [];
  });
  const width = 2 * Math.max(...old.positions.map(({ x }) => x));
  const moves = pairs.map(({ was, is }) => Math.hypot(was.x - is.x, was.y - is.y) / width).toSorted((a, b) => a - b);
  const kept = pairs.filter(
    ({ was, is }) => old.communities[was.community]!.name === edited.communities[is.community]!.name,
  );
  expect(pairs.length).toBe(old.positions.length - 3);
  expect(moves[Math.floor(moves.length / 2)]).toBeLessThan(0.03);
  expect(moves[Math.floor(moves.length * 0.9)]).toBeLessThan(0.1);
  expect(kept.length / pairs.length).toBeGreaterThan(0.9);
});

test("for any graph: no overlap, every dot inside its community, and the same result twice", async () => {
  const pairs = fc.array(fc.tuple(fc.nat(1000), fc.nat(1000)), { maxLength: 300, size: "max" });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 120 }), pairs, async (size, links) => {
      const { positions, communities } = await layout(tangle(size, links));
      const apart = (a: { x: number; y: number }, b: { x: number; y: number }) => Math.hypot(a.x - b.x, a.y - b.y);
      expect(positions.map((row) => row.symbol)).toEqual([...Array(size).keys()]);
      expect(positions.every((a) => positions.every((b) => a === b || apart(a, b) > 1.99))).toBe(true);
      expect(positions.every((a) => apart(a, communities[a.community]!) < communities[a.community]!.radius)).toBe(true);
      expect(communities.every((a) => communities.every((b) => a === b || apart(a, b) > a.radius + b.radius))).toBe(
        true,
      );
      expect(await layout(tangle(size, links))).toEqual({ positions, communities });
    }),
    { seed: 1, numRuns: 20 },
  );
});

test.each([
  [0, 1, 2],
  [2, 0, 1],
  [1, 2, 0],
])("screens lie left of tables, in whatever order they come (%i %i %i)", async (...order) => {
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
  const { Page, Store } = Object.fromEntries((await layout(graph)).communities.map((row) => [row.name, row]));
  expect(Page!.x).toBeLessThan(Store!.x);
});

test("an empty graph has an empty map", async () => {
  expect(await layout(sketchGraph([]))).toEqual({ positions: [], communities: [] });
});

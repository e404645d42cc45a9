import { expect, test } from "vitest";
import { decodeMap } from "../../../pipeline/map/decode-map.ts";
import { idHash } from "../../../pipeline/map/format.ts";
import { encodeMap } from "../../../pipeline/stages/write/map/encode-map.ts";
import { sketchGraph } from "../../support/sketch-graph.ts";

const LONG_NAME = "Größe注文".repeat(40);

const graph = sketchGraph(
  [
    { name: "GET /orders", kind: "route", root: "route" },
    { name: LONG_NAME, kind: "constructor", is_test: true },
    { name: "dbo.Order", kind: "table", repo: "db" },
    { name: "dbo.Order.Id", kind: "column", repo: "db", parent: "dbo.Order" },
  ],
  [
    ["GET /orders", LONG_NAME, { relation: "handled_by" }],
    [LONG_NAME, "dbo.Order", { relation: "references", runs: false }],
    [LONG_NAME, "dbo.Order.Id", { relation: "reads", confidence: "possible" }],
    ["dbo.Order.Id", "dbo.Order", { relation: "foreign_key", runs: false }],
  ],
);

const files = encodeMap({
  ...graph,
  gaps: [
    {
      gap: 0,
      kind: "use",
      symbol: 1,
      file: 0,
      line: 1,
      col: 1,
      name: "x",
      relation: null,
      reason: "unknown",
      fix: null,
    },
  ],
  findings: [
    {
      fingerprint: "f",
      rule: "orphan",
      severity: "warning",
      status: "open",
      reason: null,
      file: 0,
      line: 1,
      symbol: 3,
      confidence: "exact",
      message: "Unused.",
    },
  ],
  positions: [0, 1, 2].map((symbol) => ({ symbol, community: 0, x: symbol + 0.5, y: 1 - symbol })),
  communities: [{ community: 0, name: "Orders", size: 3, x: 1, y: 0, radius: 4 }],
});

function decode(from: Map<string, Uint8Array>) {
  return decodeMap(async (path) => from.get(path)!);
}

function plain(columns: Record<string, Iterable<number>>) {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, [...column]]));
}

test("the map decodes to what was encoded, with a folded member's edges and findings on its parent", async () => {
  const { meta, nodes, edges, labels } = await decode(files);
  const { kind, lane, relation, confidence, repo } = meta.dictionaries;
  expect(labels).toEqual(["GET /orders", LONG_NAME, "dbo.Order"]);
  expect(plain(nodes)).toEqual({
    symbol: [0, 1, 2],
    id_hash: labels.map((label) => idHash(`id ${label}`)),
    x: [0.5, 1.5, 2.5],
    y: [1, 0, -1],
    repo: ["shop", "shop", "db"].map((name) => repo.indexOf(name)),
    kind: [kind.indexOf("route"), kind.indexOf("constructor"), kind.indexOf("table")],
    lane: [lane.indexOf("api"), lane.indexOf("code"), lane.indexOf("table")],
    community: [0, 0, 0],
    in_degree: [0, 1, 1],
    out_degree: [1, 1, 0],
    flags: [1, 2 | 8, 4],
  });
  expect(plain(edges)).toEqual({
    source: [0, 1],
    target: [1, 2],
    relation: [relation.indexOf("handled_by"), relation.indexOf("reads")],
    confidence: [confidence.indexOf("exact"), confidence.indexOf("possible")],
    flags: [1, 1 | 2],
  });
  expect(meta.bounds).toEqual({ minX: -3, minY: -4, maxX: 5, maxY: 4 });
});

test("the id hash is FNV-1a", () => {
  expect([idHash(""), idHash("a"), idHash("foobar")]).toEqual([0x811c9dc5, 0xe40c292c, 0xbf9cf968]);
});

test.each([256, 257, 65_537])("columns widen to number %i nodes", async (size) => {
  const symbols = Array.from({ length: size }, (_, at) => ({ name: `f${at}` }));
  const { edges } = await decode(
    encodeMap({
      ...sketchGraph(symbols, [["f0", `f${size - 1}`]]),
      gaps: [],
      findings: [],
      positions: symbols.map((_, symbol) => ({ symbol, community: 0, x: 0, y: 0 })),
      communities: [],
    }),
  );
  expect([...edges.target]).toEqual([size - 1]);
  expect(edges.source).toBeInstanceOf(Uint8Array);
});

test("bytes at an odd offset decode too", async () => {
  const shifted = new Map([...files].map(([path, bytes]) => [path, Uint8Array.of(0, ...bytes).subarray(1)]));
  expect(await decode(shifted)).toEqual(await decode(files));
});

test.each<[string, (bytes: Uint8Array) => Uint8Array, string]>([
  ["map/nodes.bin", () => new TextEncoder().encode("<!doctype html><p>Not found"), "is not a map file"],
  ["map/nodes.bin", (bytes) => bytes.with(4, 9), "has format 9, and this version reads 1"],
  ["map/edges.bin", (bytes) => bytes.slice(0, -8), "is cut short"],
  ["map/labels.bin", (bytes) => bytes.slice(0, -1), "is cut short"],
])("a damaged %s is refused", async (path, damage, message) => {
  await expect(decode(new Map(files).set(path, damage(files.get(path)!)))).rejects.toThrow(`${path} ${message}`);
});

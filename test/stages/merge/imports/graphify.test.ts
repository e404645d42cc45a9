import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, inject, test } from "vitest";
import { openHost } from "../../../../pipeline/host/open-host.ts";
import type { Host } from "../../../../pipeline/query/query.ts";
import { runQuery } from "../../../../pipeline/query/registry.ts";
import { locateRepos } from "../../../../pipeline/sources/locate-repos.ts";
import { readGraphify } from "../../../../pipeline/stages/extract/imports/graphify/read-graphify.ts";
import { placePaths } from "../../../../pipeline/stages/merge/imports/graphify/place-paths.ts";
import { scanRegions } from "../../../../pipeline/text/scan-regions.ts";
import type { Tables } from "../../../../schemas/tables.ts";
import { writeFiles } from "../../../support/folders.ts";
import { edgesOf } from "../../../support/graph-text.ts";
import { run } from "../../../support/run-build.ts";

const at = (path, line) => ({
  source_file: `C:\\Users\\someone\\shop\\${path.replaceAll("/", "\\")}`,
  source_location: `L${line}`,
});
const node = (id, label, path, line) => ({ id, label, file_type: "code", ...at(path, line) });
const link = (source, relation, target, confidence = "EXTRACTED", rest = {}) => ({
  source,
  target,
  relation,
  confidence,
  ...rest,
});

const SHOP = {
  nodes: [
    node("orders", "orders.py", "py/orders.py", 1),
    node("book", "OrderBook", "py/orders.py", 40),
    node("find", ".find_order()", "py/orders.py", 5),
    node("load", ".load()", "py/orders.py", 9),
    node("tax", "add_tax()", "py/prices.py", 1),
    node("tax", "add_tax()", "py/prices.py", 1),
    node("round", "round()", "py/prices.py", 4),
    node("idle", "never_used()", "py/prices.py", 7),
    node("stale", "was_removed()", "py/prices.py", 20),
    node("main", "main()", "web/main.ts", 2),
    node("show", "show()", "web/main.ts", 3),
    node("sort", "sort()", "web/main.ts", 4),
    node("Basket", "Basket", "web/main.ts", 5),
    node("hook", "hook()", "web/main.ts", 6),
    { id: "why", label: "Taxes are rounded", file_type: "rationale" },
    { id: "os" },
    {},
  ],
  links: [
    link("orders", "contains", "book"),
    link("book", "method", "find"),
    link("book", "method", "load"),
    link("round", "calls", "tax", "EXTRACTED", { _src: "tax", _tgt: "round" }),
    link("tax", "calls", "round", "INFERRED"),
    link("load", "Warms Up", "round", "AMBIGUOUS"),
    link("orders", "contains", "Basket", "EXTRACTED", at("py/orders.py", 12)),
    link("Basket", "inherits", "book", "EXTRACTED", at("py/orders.py", 12)),
    link("main", "calls", "show", "INFERRED"),
    link("main", "calls", "sort"),
    link("main", "calls", "hook"),
    link("tax", "calls", "show", "INFERRED"),
    link("why", "rationale_for", "tax"),
    link("orders", "imports", "os"),
    link("tax", "calls", "nowhere"),
    { source: "tax" },
  ],
};

let tables: Tables;
let host: Host;
beforeAll(async () => {
  const root = mkdtempSync(join(inject("scratchRoot"), "graphify-"));
  writeFiles(root, {
    "shop/py/newer.py": "import prices\nprices.add_tax(1)\n",
    "shop/graph.json": JSON.stringify(SHOP),
    "shop/py/orders.py": `from prices import add_tax
from library import never_used

class OrderBook:
    def find_order(self, key):
        """never_used() is only named here."""
        return f"{add_tax(self.load())} never_used"  # never_used()

    def load(self):
        return never_used(add_tax=1) or ship_parcel() or key.load()

class Basket(OrderBook):
    pass
`,
    "shop/py/prices.py":
      "def add_tax(price):\n    return round(price)\n\ndef round(price):\n    pass\n\ndef never_used():\n    pass\n",
    "shop/web/package.json": '{ "bin": "main.ts" }',
    "shop/web/main.ts": `main();
function main() { show([2, 1].sort()); }
function show(it: any) { track_parcel(it); }
function sort() {}
interface Basket {}
function hook() {}
`,
    "post/graph.json": JSON.stringify({
      graph: {
        entities: [
          [{ id: 1, name: "ship_parcel()", file: "/home/someone/post/cmd/ship.go", line: 3 }],
          [{ id: 2, name: "track_parcel()", file: "/home/someone/post/track.go", line: 8 }],
          [{ id: 3, name: "OrderBook" }],
        ],
        relationships: [
          { from: 1, to: 2, type: "CALLS" },
          { from: 1, to: 3, type: "uses" },
        ],
      },
    }),
  });
  const imports = ["shop", "post"].map((repo) => ({ repo, kind: "graphify" as const, path: "graph.json" }));
  const outFolder = join(root, "out");
  const request = { repos: locateRepos(["post", "shop"], root), config: { imports }, outFolder };
  const silent = { started() {}, advanced() {}, finished() {} };
  ({ tables } = await run({ ...request, cacheFolder: join(root, "cache"), graphOnly: true, workers: 1 }, silent));
  host = await openHost(outFolder);
});

test("gives each node one readable id, and joins those of a file that is read natively", () => {
  expect(tables.symbols.map(({ id, line }) => `${id} ${line}`)).toEqual([
    "graphify post cmd/ship.go/ 1",
    "graphify post cmd/ship.go/ship_parcel(). 3",
    "graphify post track.go/ 1",
    "graphify post track.go/track_parcel(). 8",
    "graphify shop py/newer.py/ 1",
    "graphify shop py/orders.py/ 1",
    "graphify shop py/orders.py/Basket# 12",
    "graphify shop py/orders.py/OrderBook# 4",
    "graphify shop py/orders.py/OrderBook#find_order(). 5",
    "graphify shop py/orders.py/OrderBook#load(). 9",
    "graphify shop py/prices.py/ 1",
    "graphify shop py/prices.py/add_tax(). 1",
    "graphify shop py/prices.py/never_used(). 7",
    "graphify shop py/prices.py/round(). 4",
    "ts shop web/main.ts/ 1",
    "ts shop web/main.ts/Basket# 5",
    "ts shop web/main.ts/hook(). 6",
    "ts shop web/main.ts/main(). 2",
    "ts shop web/main.ts/show(). 3",
    "ts shop web/main.ts/sort(). 4",
  ]);
  expect(JSON.stringify(tables)).not.toContain("someone");
});

test("keeps confidence, adds uses by name, and leaves what the binder found alone", () => {
  expect(edgesOf(tables, "calls", "constructs", "references", "inherits")).toEqual([
    "Basket -inherits-> OrderBook",
    "OrderBook.find_order -calls-> OrderBook.load (inferred)",
    "OrderBook.find_order -calls-> add_tax (inferred)",
    "OrderBook.load -references-> round (possible)",
    "add_tax -calls-> round",
    "main -calls-> hook (possible)",
    "main -calls-> show",
    "py/newer.py -calls-> add_tax (inferred)",
    "py/orders.py -references-> add_tax (inferred)",
    "ship_parcel -calls-> track_parcel (inferred)",
    "web/main.ts -calls-> main",
  ]);
});

test("accounts for every node and link", () => {
  const counted = (item, outcome) =>
    tables.imports
      .filter((row) => row.repo === "shop" && row.item === item && row.outcome === outcome)
      .reduce((sum, { count }) => sum + count, 0);
  const [nodes, links] = ["node", "link"].map((item) => ["kept", "merged", "dropped"].map((it) => counted(item, it)));
  expect([nodes, SHOP.nodes.length]).toEqual([[7, 6, 4], 17]);
  expect([links, SHOP.links.length]).toEqual([[4, 6, 6], 16]);
});

test("matches names across repositories in both directions, with or without source", () => {
  const names = tables.side_edges.map(
    ({ source, target }) => `${tables.symbols[source].name} ${tables.symbols[target].name}`,
  );
  expect(names).toEqual(["ship_parcel OrderBook", "OrderBook.load ship_parcel", "show track_parcel"]);
});

test("calls no imported node an orphan, and says what an answer cannot know", async () => {
  const orphans = tables.findings.filter(({ rule }) => rule === "orphan");
  expect(orphans.map(({ symbol, confidence }) => `${tables.symbols[symbol].id} ${confidence}`)).toEqual([
    "ts shop web/main.ts/Basket# exact",
    "ts shop web/main.ts/hook(). possible",
    "ts shop web/main.ts/sort(). exact",
  ]);
  const reasons = async (anchor) => (await runQuery("blast_radius", { anchor }, host)).gaps.map(({ reason }) => reason);
  expect(await reasons("OrderBook.load")).toEqual(["known_only_from_graphify", "name_too_common"]);
  expect(await reasons("sort")).toEqual([]);
  expect((await runQuery("why_live", { anchor: "never_used" }, host)).symbols[0].status).toBe("unknown");
  expect((await runQuery("reference_set", { anchor: "ship_parcel" }, host)).unswept).toBe(2);
});

test.each([
  [" \n", "It is empty."],
  ["{ nodes", "It is not JSON."],
  ['{ "name": "shop" }', "It has no list of nodes."],
  ['{ "nodes": [], "links": [] }', "Its list of nodes is empty."],
  ['{ "nodes": [1, null] }', "None of its nodes has an id."],
])("refuses %j, and says what it looked for", (text, message) => {
  expect(() => readGraphify({ size: text.length, text: () => text })).toThrow(
    expect.objectContaining({ message, fix: expect.stringContaining('"nodes", "entities" or "vertices"') }),
  );
});

test("finds the folder that paths start at, and lets none lead outside", () => {
  const written = ["./a.py", "lib/b.py", "../c.py", "/usr/lib/d.py"];
  expect(written.map(placePaths(written, ["src/a.py", "src/lib/b.py", "old/a.py"]))).toEqual([
    "src/a.py",
    "src/lib/b.py",
    undefined,
    undefined,
  ]);
});

test.each([
  ["python", `a # b\nc '''d\n''' e f"g {h('i')} {{j}}" k // l`, "a c e h k l"],
  ["go", "a `b\\` c '\"' d /* e */ f // g", "a c d f"],
  ["rust", `a<'b> r#"c"d"# e '"' f`, "a b e f"],
  ["ruby", 'a "b #{c} d" <<~END\ne\n  END\nf # g', "a c f"],
  ["kotlin", 'a "b ${c { d }} e" f', "a c d f"],
  ["lua", "a --[[ b\nc ]] d [=[ e ]] f ]=] g -- h", "a d g"],
  ["shell", "a $# b # c\n'd\\' e", "a b e"],
])("tells %s code from its comments and strings", (language, text, expected) => {
  const regions = scanRegions(text, language);
  const words = [...text.matchAll(/\w+/g)].filter(
    ({ index }) => !regions.some(({ start, end }) => start <= index && index < end),
  );
  expect(words.join(" ")).toBe(expected);
});

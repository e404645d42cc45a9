import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { runQuery } from "../../pipeline/query/registry.ts";
import { fold, splitTerms, splitWords } from "../../pipeline/search/split-words.ts";
import type { Snapshot } from "../../pipeline/snapshot/snapshot.ts";
import { encodeSearch } from "../../pipeline/stages/write/search/encode-search.ts";
import type { FileRow, Tables } from "../../schemas/tables.ts";
import type { SymbolKind } from "../../schemas/vocabulary.ts";
import { generateEstate } from "../../scripts/bench/estate/generate-estate.ts";
import { markMatches } from "../../site/src/search/mark-matches.ts";
import { sketchGraph } from "../support/sketch-graph.ts";

type Names = Pick<Tables, "symbols" | "files">;

/** A snapshot in memory that has either the index and no tables, or the tables and no index. */
function snapshotOf(tables: Names, files?: Map<string, Uint8Array>) {
  const repos = [...new Set(tables.files.map(({ repo }) => repo))].map((name) => ({ name }));
  const listed = Object.fromEntries([...(files?.keys() ?? [])].map((path) => [path, {}]));
  const columns = async (table: keyof Names, names: string[]) =>
    Object.fromEntries(names.map((name) => [name, tables[table].map((row) => Reflect.get(row, name))]));
  const bytes = async (path: string) => files!.get(path);
  const manifest = { repos, stages: [], files: listed };
  return { digest: "abcdef", manifest, ...(files ? { bytes } : { columns }) } as unknown as Snapshot;
}

const PATHS = ["src/Orders/OrderService.cs", "test/OrderService.cs"];
const NAMES: [SymbolKind, string, string?][] = [
  ["file", PATHS[0]!],
  ["file", PATHS[1]!],
  ["property", "Cart.Order", "Order"],
  ["method", "OrderService.FindAll", "FindAll"],
  ["method", "OrderService.Find", "Find"],
  ["class", "OrderService"],
  ["class", "ServiceOrder"],
  ["class", "Border"],
  ["procedure", "dbo.Order_Cancel", "Order_Cancel"],
  ["table", "dbo.Order", "Order"],
  ["route", "POST /orders/{id}"],
  ["route", "POST /orders"],
  ["screen", "/"],
  ["class", "HTTPServerV2"],
  ["class", "ÉcoleGröße"],
  ["function", "注文を保存𠮷"],
  ["function", "注文を保存𠮟"],
  ["class", "ΟΔΟΣΤΡΩΜΑ"],
];
const SMALL: Names = {
  files: PATHS.map((path, file) => ({ file, repo: "shop", path }) as FileRow),
  symbols: sketchGraph(
    NAMES.map(([kind, name, short_name = name]) => ({ kind, name, short_name, file: Number(name === PATHS[1]) })),
  ).symbols,
};
const small = snapshotOf(SMALL, encodeSearch(SMALL));
const search = (snapshot: Snapshot, input: object) => runQuery("search", input, { snapshot });
const names = (nodes: { name: string }[]) => nodes.map(({ name }) => name);

test.for<[string, ...string[]]>([
  ["order_can", "dbo.Order_Cancel"],
  ["cancel ORDER", "dbo.Order_Cancel"],
  ["OrderService.Find", "OrderService.Find", "OrderService.FindAll"],
  ["orderservice", "OrderService", PATHS[1]!, PATHS[0]!, "OrderService.Find", "OrderService.FindAll"],
  ["[dbo].[Order]", "dbo.Order", "dbo.Order_Cancel"],
  ["POST /orders", "POST /orders", "POST /orders/{id}"],
  ["shop/src/Orders", PATHS[0]!],
  ["/home/me/checkout/src/Orders/OrderService.cs:12:3", PATHS[0]!],
  ['"C:\\work\\test\\OrderService.cs"', PATHS[1]!],
  ["elsewhere/OrderService.cs(4,2)", PATHS[1]!, PATHS[0]!],
  ["b", "Border"],
  ["/", "/"],
  ["serverv2", "HTTPServerV2"],
  ["ecole GRÖ", "ÉcoleGröße"],
  ["保存", "注文を保存𠮷", "注文を保存𠮟"],
  ["𠮟", "注文を保存𠮟"],
  ["ΟΔΟΣ", "ΟΔΟΣΤΡΩΜΑ"],
  ["rder"],
  ["cancelorder"],
  ["src/Orders/Absent.cs"],
])("search finds %s", async ([text, ...expected]) => {
  const { nodes, total } = await search(small, { text });
  expect([names(nodes), total]).toEqual([expected, expected.length]);
});

test("a property does not bury the types that share its name, and counts pass over their own filter", async () => {
  const all = names((await search(small, { text: "order" })).nodes);
  expect(all.slice(0, 4)).toEqual(["dbo.Order", "dbo.Order_Cancel", "OrderService", "ServiceOrder"]);
  expect(await search(small, { text: "dbo", kind: "table" })).toMatchObject({
    total: 1,
    kinds: [
      { kind: "procedure", count: 1 },
      { kind: "table", count: 1 },
    ],
    repos: [{ repo: "shop", count: 1 }],
  });
});

test.for([
  ["Order_Cnacel", "dbo.Order_Cancel"],
  ["orderservcie", "OrderService"],
  ["Basket.FindAll", "OrderService.FindAll"],
  ["qqqq", undefined],
])("the nearest name to %s is %s", async ([text, expected]) => {
  const { total, nearest } = await search(small, { text });
  expect([total, nearest[0]?.name]).toEqual([0, expected]);
});

test("marks fall on what matched", () => {
  const marks = (name: string, typed: string) =>
    markMatches(name, typed)
      .map(({ text, marked }) => (marked ? `[${text}]` : text))
      .join("");
  expect(marks("dbo.Order_Cancel", "ordercan")).toBe("dbo.[Order_Can]cel");
  expect(marks("BorderOrder.Find", "f ord")).toBe("Border[Ord]er.[F]ind");
  expect(marks("E\u0301cole", "ec")).toBe("[E\u0301c]ole");
});

let large: Names;
let index: Map<string, Uint8Array>;
beforeAll(() => {
  large = generateEstate(5000, 7);
  index = encodeSearch(large, 1);
});

test("the stored index, a scan and a plain reading of the rule agree", async () => {
  const [stored, scanned] = [snapshotOf(large, index), snapshotOf(large)];
  const tails = large.symbols.map(({ kind, name, repo }) =>
    splitWords(kind === "file" ? `${repo}/${name}` : name)
      .map(fold)
      .map((_, at, words) => words.slice(at).join("")),
  );
  const asked = fc.record({
    symbol: fc.nat(large.symbols.length - 1),
    cuts: fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 14 })), { minLength: 1, maxLength: 3 }),
    slip: fc.constantFrom("", "", "", "x"),
    byKind: fc.boolean(),
    byRepo: fc.boolean(),
  });
  const agrees = fc.asyncProperty(asked, async ({ symbol, cuts, slip, byKind, byRepo }) => {
    const text = cuts.map(([at, length]) => tails[symbol]![at % tails[symbol]!.length]!.slice(0, length)).join(" ");
    const { kind, repo } = large.symbols[symbol]!;
    const input = { text: text + slip, kind: byKind ? kind : undefined, repo: byRepo ? repo : undefined };
    const terms = splitTerms(input.text);
    const expected = large.symbols
      .filter((it) => (!byKind || it.kind === kind) && (!byRepo || it.repo === repo))
      .filter((it) => terms.every((term) => tails[it.symbol]!.some((tail) => tail.startsWith(term))));
    const whole = await search(scanned, { ...input, limit: 0 });
    expect(whole.nodes.map(({ id }) => id).toSorted()).toEqual(expected.map(({ id }) => id));
    const first = await search(stored, { ...input, limit: 7 });
    expect(first).toEqual({ ...whole, nodes: whole.nodes.slice(0, 7), cursor: first.cursor });
    if (first.cursor === null) return;
    expect((await search(stored, { ...input, limit: 7, cursor: first.cursor })).nodes).toEqual(
      whole.nodes.slice(7, 14),
    );
  });
  await fc.assert(agrees, { seed: 1, numRuns: 80 });
});

/** A far-away snapshot whose index counts as large, since it lists one more page that nothing reads. */
function farAway(send: (file: Uint8Array, start: number, end: number) => Uint8Array) {
  const meta = JSON.parse(new TextDecoder().decode(index.get("search/meta.json")));
  meta.firstPages.push(meta.pageBytes.push(1e9) - 1);
  const sent: number[] = [];
  const part = async (path: string, start: number, end: number) => {
    const bytes = send(index.get(path)!, start, end);
    sent.push(bytes.length);
    return bytes;
  };
  const files = new Map([["search/meta.json", Buffer.from(JSON.stringify(meta))]]);
  return { snapshot: { ...snapshotOf(large, files), part }, sent };
}

test.for(["verify", "s", "user s", "userservice", "UserServcie"])("%s is read in few, small parts", async (text) => {
  const input = { text, limit: 1 };
  const expected = await search(snapshotOf(large), input);
  const { snapshot, sent } = farAway((file, start, end) => file.subarray(start, end));
  expect(await search(snapshot, input)).toEqual(expected);
  expect(sent.length).toBeLessThanOrEqual(8);
  expect(Math.max(...sent)).toBeLessThan(128 * 1024);
  expect(await search(farAway((file) => file).snapshot, input)).toEqual(expected);
});

test.for(["s", "User"])("the common term %s is answered by one part", async (text) => {
  const { snapshot, sent } = farAway((file, start, end) => file.subarray(start, end));
  expect(await search(snapshot, { text, limit: 50 })).toEqual(await search(snapshotOf(large), { text, limit: 50 }));
  expect(sent).toHaveLength(1);
  for (const input of [
    { text, limit: 51 },
    { text, kind: "table" },
  ]) {
    expect(await search(snapshot, input)).toEqual(await search(snapshotOf(large), input));
  }
});

test("a damaged part is refused, and asked for again", async () => {
  let flip = 1;
  const { snapshot } = farAway((file) => file.map((byte) => byte ^ flip));
  await expect(search(snapshot, { text: "verify" })).rejects.toThrow("does not match its hash");
  flip = 0;
  expect(await search(snapshot, { text: "verify" })).toEqual(await search(snapshotOf(large), { text: "verify" }));
});

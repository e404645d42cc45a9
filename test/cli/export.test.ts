import { DuckDBInstance } from "@duckdb/node-api";
import Graph from "graphology";
import { parse as parseGexf } from "graphology-gexf";
import { parse as parseGraphml } from "graphology-graphml";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { addExportCommands } from "../../pipeline/cli/export-commands.ts";
import { writeExport } from "../../pipeline/cli/export/write-export.ts";
import { runCommands } from "../../pipeline/cli/run-commands.ts";
import { openHost } from "../../pipeline/host/open-host.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { csvCell } from "../../pipeline/report/export/csv-cell.ts";
import { xmlText } from "../../pipeline/report/export/xml-text.ts";
import { graphOf } from "../support/estate.ts";
import { folderOf } from "../support/folders.ts";
import { publishEstate, publishTables } from "../support/publish-estate.ts";
import { sketchGraph } from "../support/sketch-graph.ts";
import { SMALL_STACK } from "../support/small-stack.ts";

let stack: string;
beforeAll(async () => {
  stack = await publishEstate(SMALL_STACK);
});

async function run(out: string, ...args: string[]) {
  const printed = { stdout: "", stderr: "" };
  const spies = (["stdout", "stderr"] as const).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => ((printed[name] += String(text)), true)),
  );
  await runCommands(["node", "throughline", "export", ...args, "--out", out], addExportCommands);
  for (const spy of spies) spy.mockRestore();
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { status, ...printed };
}

async function readCsv(out: string, ...args: string[]) {
  const file = join(folderOf(), "export.csv");
  await run(out, "csv", ...args, "--file", file);
  const database = await DuckDBInstance.create();
  const connection = await database.connect();
  const rows = (await connection.runAndReadAll("FROM read_csv($1)", [file])).getRowObjectsJS();
  connection.closeSync();
  database.closeSync();
  return rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).flatMap(([key, value]) =>
        value === null ? [] : [[key, typeof value === "bigint" ? Number(value) : value]],
      ),
    ),
  );
}

/** Each format as its outside reader sees it, with nodes and the ends of edges under the symbols' ids. */
async function readAll(out: string, ...args: string[]) {
  function listed(graph: Graph) {
    const id = (node: string) => graph.getNodeAttribute(node, "symbol_id") ?? node;
    return {
      nodes: graph.mapNodes((node, { symbol_id, ...attributes }): Record<string, unknown> => ({
        ...attributes,
        id: symbol_id ?? node,
      })),
      edges: graph.mapDirectedEdges((_, attributes, source, target): Record<string, unknown> => ({
        ...attributes,
        source: id(source),
        target: id(target),
      })),
    };
  }
  return {
    graphml: listed(parseGraphml(Graph, (await run(out, "graphml", ...args)).stdout)),
    gexf: listed(parseGexf(Graph, (await run(out, "gexf", ...args)).stdout)),
    csv: { nodes: await readCsv(out, "--table", "nodes", ...args), edges: await readCsv(out, ...args) },
  };
}

async function publishSketch(...sketch: Parameters<typeof sketchGraph>) {
  const { files } = await graphOf({ "shop/a.sql": "CREATE TABLE A (Id int)" });
  return publishTables({ files, ...sketchGraph(...sketch) });
}

test("the whole graph loads with the snapshot's symbols and edges", async () => {
  const { snapshot } = await openHost(stack);
  const ids = (await snapshot.rows("symbols")).map(({ id }) => id);
  const rows = (await snapshot.rows("edges")).map(({ source, target, relation, confidence, rule, runs }) => ({
    source: ids[source],
    target: ids[target],
    relation,
    confidence,
    rule,
    runs,
  }));
  expect(new Set(rows.map(({ runs }) => runs))).toEqual(new Set([true, false]));
  for (const { nodes, edges } of Object.values(await readAll(stack))) {
    expect(nodes.map(({ id }) => id)).toEqual(ids);
    expect(edges).toMatchObject(rows);
    expect(nodes.flatMap(Object.keys)).not.toContain("community");
  }
});

test.each([
  [["OrderPage"], { anchor: "OrderPage" }],
  [["dbo.Order", "--up", "--repo", "db", "--access", "writes"], { anchor: "dbo.Order", up: true, access: "writes" }],
  [["dbo.Order", "--up", "--access", "reads"], { anchor: "dbo.Order", up: true, access: "reads" }],
])("%j holds what trace gives", async (args, input) => {
  const traced = await runQuery("trace", { ...input, limit: 0 }, await openHost(stack));
  for (const { nodes, edges } of Object.values(await readAll(stack, ...args))) {
    expect([nodes.length, edges.length]).toEqual([traced.nodes.length, traced.edges.length]);
    for (const { from: _, confidence: __, ...node } of traced.nodes)
      expect(nodes).toContainEqual(expect.objectContaining(node));
    for (const { at, ...edge } of traced.edges) {
      expect(edges).toContainEqual(
        expect.objectContaining({ ...edge, repo: at?.repo, path: at?.path, line: at?.line }),
      );
    }
  }
});

test("a symbol without a dot stands where the map draws it, and parallel edges survive", async () => {
  const { files } = await graphOf({ "shop/a.sql": "CREATE TABLE A (Id int)" });
  const out = await publishTables({
    files,
    ...sketchGraph(
      [
        { name: "File", kind: "file" },
        { name: "Order", kind: "table", parent: "File", layer: "database" },
        { name: "Id", kind: "column", parent: "Order" },
        { name: "Save" },
      ],
      [
        ["Save", "Order", { relation: "reads" }],
        ["Save", "Order", { relation: "writes" }],
        ["Save", "Save"],
      ],
    ),
    positions: [{ symbol: 1, community: 0, x: -1.1, y: 0 }],
    communities: [{ community: 0, name: "Orders", size: 1, x: 0, y: 0, radius: 1 }],
  });
  const read = await readAll(out);
  for (const { nodes, edges } of Object.values(read)) {
    expect(nodes[1]).toEqual({
      id: "id Order",
      label: "Order",
      name: "Order",
      kind: "table",
      repo: "shop",
      project: "shop/Api",
      path: "a.sql",
      line: 1,
      layer: "database",
      test: false,
      parent: "id File",
      community: 0,
      community_name: "Orders",
      x: -1.1,
      y: 0,
    });
    expect(nodes.map(({ x }) => x)).toEqual([-1.1, -1.1, -1.1, undefined]);
    expect(edges.map(({ relation }) => relation)).toEqual(["reads", "writes", "calls"]);
  }
  for (const { edges } of [read.gexf, read.csv])
    expect(edges.map(({ kind }) => kind)).toEqual(["reads", "writes", "calls"]);
  expect(read.csv.edges[0]).toMatchObject({
    source_name: "Save",
    target_name: "Order",
    target_kind: "table",
    target_layer: "database",
  });
});

test("names stay text", async () => {
  const names: [name: string, inXml?: string, inCsv?: string][] = [
    [`List<T> & "it's" ]]> &amp;`],
    ["Café, 注文 😀"],
    ["two\r\nlines\tand\na tab"],
    ["a-b=c@d"],
    ["nul\0 esc\u001B", "nul\\u0000 esc\\u001b", "nul\\u0000 esc\\u001b"],
    ["no\uFFFF", "no\\uffff"],
    ["a\u0085b\u202E", undefined, "a\\u0085b\\u202e"],
    ["a;=1", undefined, "a;'=1"],
    ...["=1+1", "+page", "-1", "@id", "\tx", "\rx", " =1", "＝1"].map((name): [string, string, string] => [
      name,
      name,
      `'${name}`,
    ]),
  ];
  const out = await publishSketch(
    names.map(([name]) => ({ name })),
    names.map(([name]) => [name, name]),
  );
  const { graphml, gexf, csv } = await readAll(out);
  for (const { nodes, edges } of [graphml, gexf]) {
    expect(nodes.map(({ label, name }) => [label, name])).toEqual(names.map(([name, text = name]) => [text, text]));
    expect(edges.map(({ source }) => source)).toEqual(names.map(([name, text = name]) => `id ${text}`));
  }
  const cells = names.map(([name, , text = name]) => text);
  expect([csv.nodes.map(({ name }) => name), csv.edges.map(({ target_name }) => target_name)]).toEqual([cells, cells]);
  // Parquet cannot carry a lone surrogate this far.
  expect([xmlText("\uD800😀"), csvCell("\uD800😀")]).toEqual(["\\ud800😀", "\\ud800😀"]);
  expect((await run(out, "csv")).stdout).toBe(`\uFEFF${(await run(out, "csv", "--no-bom")).stdout}`);
});

test("what could make an export wrong goes to standard error", async () => {
  const degraded = await publishTables({}, [{ name: "layout", status: "failed", message: "no room" }]);
  const { status, stdout, stderr } = await run(degraded, "graphml");
  expect([status, parseGraphml(Graph, stdout).order, stderr]).toEqual([0, 0, "Degraded. layout: no room\n"]);
  expect((await run(stack, "csv", "Store.ReadUsers")).stderr).toMatch(/^1 gap could change this trace/);
  expect((await run(stack, "csv", "Store.SaveOrder")).stderr).toBe("");
});

test("a refusal writes nothing", async () => {
  const twins = await publishSketch([
    { name: "A.Find", short_name: "Find" },
    { name: "B.Find", short_name: "Find" },
  ]);
  const folder = folderOf();
  for (const [args, message] of [
    [["Find"], /id: id A\.Find[^]*id: id B\.Find/],
    [["--up"], /--up needs an anchor/],
    [["--repo", "shop"], /--repo needs an anchor/],
    [[" "], /export gexf --help/],
    [["--file", folder], /names no file/],
  ] as const) {
    const result = await run(twins, "gexf", "--file", join(folder, "a.gexf"), ...args);
    expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  }
  expect(readdirSync(folder)).toEqual([]);
});

test("--file has the bytes of standard output, and a failure leaves the old file", async () => {
  const folder = folderOf();
  const [file, link] = [join(folder, "new é", "uses"), join(folder, "link")];
  const { stdout } = await run(stack, "references");
  expect(await run(stack, "references", "--file", file)).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(stdout).toContain('"name":"SaveOrder"');

  function* failing() {
    yield "x".repeat(100_000);
    throw new Error("Cut short");
  }
  await expect(writeExport(failing(), file)).rejects.toThrow("Cut short");
  expect([readFileSync(file, "utf8"), readdirSync(join(folder, "new é"))]).toEqual([stdout, ["uses"]]);

  symlinkSync(file, link);
  await writeExport(["through"], link);
  expect([readFileSync(file, "utf8"), lstatSync(link).isSymbolicLink()]).toEqual(["through", true]);
});

test("a closed pipe ends quietly", async () => {
  const out = await publishSketch(Array.from({ length: 3000 }, (_, at) => ({ name: `Name${at}` })));
  const bin = join(import.meta.dirname, "../../pipeline/cli/bin.ts");
  const child = spawn(process.execPath, [bin, "export", "gexf", "--out", out]);
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += String(text)));
  child.stdout.once("data", () => child.stdout.destroy());
  const [status] = await once(child, "close");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

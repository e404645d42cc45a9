import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, inject, test } from "vitest";
import { openHost } from "../../pipeline/host/open-host.ts";
import { digestGraphInputs } from "../../pipeline/reuse/digest-inputs.ts";
import { compareSnapshots } from "../../pipeline/query/diff/compare-snapshots.ts";
import { loadCorpus } from "../../pipeline/query/load-corpus.ts";
import type { Host } from "../../pipeline/query/query.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { describeText } from "../../pipeline/report/describe-text.ts";
import { blastRadiusText } from "../../pipeline/report/impact-text.ts";
import type { RunRequest, RunResult } from "../../pipeline/run.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { estateOfCheckouts, openCheckout, readEstate } from "../../pipeline/sources/read-estate.ts";
import type { Config } from "../../schemas/config.ts";
import { commit, folderOf, writeFiles } from "../support/folders.ts";
import { callTool, stdioClient } from "../support/mcp.ts";
import { run } from "../support/run-build.ts";

const spec = (id: string, title: string, glob: string, body = "", status = "active") =>
  `---\nid: ${id}\nkind: spec\ntitle: ${title}\nstatus: ${status}\napplies_to: ["${glob}"]\nindexed: true\n---\n\n## Contract\n\n${body}\n`;

const CODE = {
  "api/Api.csproj": `<Project Sdk="Microsoft.NET.Sdk" />`,
  "api/src/Orders/OrderStore.cs": `public class OrderStore {
  public void FindOpen() { }
  public void Save() { }
  public void SharedName() { }
}`,
  "api/src/Users/UserStore.cs": `public class UserStore { public void FindOpen() { } public void SharedName() { } }`,
  "api/src/Web/Checkout.cs": `public class Checkout { public void Pay(OrderStore store) { store.FindOpen(); } }`,
  "api/Keys.cs": `namespace Shop.Keys;
public class UserId { }
public class A { public int UserId; } public class B { public int UserId; } public class C { public int UserId; }`,
  "db/schema.sql": `CREATE TABLE dbo.[Order] (Id int)\nGO\nCREATE PROCEDURE dbo.Order_Save AS INSERT dbo.[Order] VALUES (1)`,
};

const DOCUMENTS = {
  "api/docs/specs/all.md": spec("house-rules", "House rules", "src/**"),
  "api/docs/specs/orders.md": spec(
    "open-orders",
    "Pending purchases",
    "src/Orders/*.cs",
    "Use API_KEY=hunter2hunter2.",
  ),
  "api/docs/specs/users.md": spec("user-rules", "Accounts", "src/Users/**"),
  "api/docs/specs/web.md": spec("web-rules", "Paying", "src/Web/**"),
  "api/.gitignore": "private.md",
  "api/docs/specs/private.md": spec("private-rules", "Not shared", "src/**"),
  "api/docs/specs/broken.md": "---\nid: [unclosed\n---\n",
  "api/docs/archive/split.md": `---
id: split-stores
kind: archive
title: Why the stores are apart
status: landed
applies_to: []
token: "hunter2hunter2"
---
\`OrderStore.FindOpen()\` came out of [the page](../../src/Web/Checkout.cs).
\`SharedName\` could be either, \`Save\` is any word, and UserStore is prose.
~~~
\`UserStore.FindOpen\` in src/Users/UserStore.cs
~~~
`,
  "handbook/docs/adr/0001-procedures.md":
    "# Write through procedures\n\nOnly `[dbo].[order_save]` writes a `UserId`, never `Shop.Keys.A` or `Other.Keys.B`.\n",
};

const quiet = { started() {}, advanced() {}, finished() {} };
let root: string;
let cacheFolder: string;
let plain: RunResult;
let built: RunResult;
let bodiless: Host;
let host: Host;

function requestFor(folder: string, names: string[], out: string, config: Config = {}): RunRequest {
  const repos = locateRepos(names, folder);
  return { repos, config, outFolder: join(root, out), cacheFolder, graphOnly: false, workers: 1 };
}

beforeAll(async () => {
  root = mkdtempSync(join(inject("scratchRoot"), "documents-"));
  cacheFolder = join(root, "cache");
  const [folder, all] = [join(root, "repos"), ["api", "db", "handbook"]];
  writeFiles(folder, { ...CODE, "handbook/README.md": "" });
  plain = await run(requestFor(folder, all, "plain"), quiet);
  writeFiles(folder, DOCUMENTS);
  built = await run(requestFor(folder, all, "out"), quiet);
  await run({ ...requestFor(folder, all, "bodiless", { storeSource: false }), graphOnly: true }, quiet);
  rmSync(folder, { recursive: true });
  [host, bodiless] = await Promise.all([openHost(join(root, "out")), openHost(join(root, "bodiless"))]);
});

test("documents change no table of the code, and no answer about it", async () => {
  const { documents, corpus, side_edges, diagnostics } = built.tables;
  expect(built.tables).toEqual({ ...plain.tables, documents, corpus, side_edges, diagnostics });
  expect(diagnostics.map(({ repo, path }) => `${repo}/${path}`)).toEqual(["api/docs/specs/broken.md"]);
  expect([plain.tables.documents, plain.tables.corpus, built.stages]).toEqual([[], [], plain.stages]);

  const without = await openHost(join(root, "plain"));
  const anchor = "OrderStore.FindOpen";
  const before = await runQuery("blast_radius", { anchor, nameMatch: true }, without);
  expect(before).not.toHaveProperty("specs");
  expect(await runQuery("describe", { anchor }, without)).not.toHaveProperty("specs");
  expect((await runQuery("blast_radius", { anchor, nameMatch: true }, host)).nodes).toEqual(before.nodes);
  for (const name of ["trace", "reference_set", "node_neighbours"] as const) {
    const answer = await runQuery(name, { anchor }, without);
    expect(await runQuery(name, { anchor }, host)).toEqual({ ...answer, snapshot: built.digest });
  }
  expect((await compareSnapshots(without.snapshot, host.snapshot)).changes).toEqual([]);
});

test("specs govern files, and records motivate what they name but no namesake", async () => {
  const statement = /```sql\n([^`]+)```/.exec(readFileSync("docs/spec-graph.md", "utf8"))?.[1];
  const { rows } = await runQuery("sql", { statement, limit: 0 }, host);
  expect(rows.map((row) => Object.values(row).join(" ")).toSorted()).toEqual([
    "0001-procedures motivates A Shop.Keys.A",
    "0001-procedures motivates dbo.Order_Save [dbo].[order_save]",
    "house-rules governs src/Orders/OrderStore.cs src/**",
    "house-rules governs src/Users/UserStore.cs src/**",
    "house-rules governs src/Web/Checkout.cs src/**",
    "open-orders governs src/Orders/OrderStore.cs src/Orders/*.cs",
    "split-stores motivates OrderStore.FindOpen OrderStore.FindOpen()",
    "split-stores motivates src/Web/Checkout.cs ../../src/Web/Checkout.cs",
    "user-rules governs src/Users/UserStore.cs src/Users/**",
    "web-rules governs src/Web/Checkout.cs src/Web/**",
  ]);
});

test("describe lists a document's code, and code's documents closest first", async () => {
  const text = async (anchor: string) => describeText(await runQuery("describe", { anchor }, host)).join("\n");
  expect(await text("OrderStore.FindOpen")).toMatchInlineSnapshot(`
    "method OrderStore.FindOpen  api/src/Orders/OrderStore.cs:2
      id         cs api/Api OrderStore#FindOpen().
      signature  void FindOpen()
      project    api/Api
      layer      other

    Governed by (2)
      open-orders  Pending purchases  src/Orders/*.cs  api/docs/specs/orders.md:6
      house-rules  House rules        src/**           api/docs/specs/all.md:6

    Motivated by (1)
      split-stores (landed)  Why the stores are apart  OrderStore.FindOpen() (inferred)  api/docs/archive/split.md:9

    Used by (1)
      calls  Checkout.Pay  api/src/Web/Checkout.cs:1"
  `);
  expect(await text("open-orders")).toMatchInlineSnapshot(`
    "document Pending purchases  api/docs/specs/orders.md:1
      id          doc api open-orders
      kind        spec
      slice       api
      applies to  src/Orders/*.cs

    Governs (1)
      file  src/Orders/OrderStore.cs  src/Orders/*.cs  api/src/Orders/OrderStore.cs:1"
  `);
  for (const anchor of ["doc api open-orders", "spec:open-orders", "api/docs/specs/orders.md:3", "orders.md"]) {
    expect((await runQuery("describe", { anchor }, host)).node.id).toBe("doc api open-orders");
  }
  expect((await runQuery("describe", { anchor: "UserStore.FindOpen" }, host)).decisions).toEqual([]);
  await expect(runQuery("trace", { anchor: "open-orders" }, host)).rejects.toThrow("is a document");

  const around = async (input: object) =>
    (await runQuery("node_neighbours", input, host)).nodes.map(({ name }) => name);
  expect(await around({ anchor: "OrderStore.FindOpen", relation: ["governs", "calls"] })).toEqual([
    "Pending purchases",
    "House rules",
    "Checkout.Pay",
  ]);
  expect(await around({ anchor: "0001-procedures.md" })).toEqual(["A", "dbo.Order_Save"]);
});

test("search finds a document by title, id or path, with or without a stored index", async () => {
  for (const from of [host, bodiless]) {
    for (const text of ["pending purch", "open-orders", "docs/specs/orders.md"]) {
      const { nodes } = await runQuery("search", { text, kind: "document" }, from);
      expect(nodes.map(({ id, name, path }) => [id, name, path])).toEqual([
        ["doc api open-orders", "Pending purchases", "docs/specs/orders.md"],
      ]);
    }
  }
});

test("a blast radius names the specs of the change and of what it reaches", async () => {
  const answer = await runQuery("blast_radius", { anchor: "OrderStore.FindOpen" }, host);
  expect(blastRadiusText(answer).join("\n")).toMatchInlineSnapshot(`
    "method OrderStore.FindOpen  api/src/Orders/OrderStore.cs:2

    1 dependent: 1 api

    Specs touched (3)
      changed  open-orders  governs OrderStore.FindOpen by src/Orders/*.cs         api/docs/specs/orders.md
      changed  house-rules  governs OrderStore.FindOpen and 1 more file by src/**  api/docs/specs/all.md
      reached  web-rules    governs Checkout.Pay by src/Web/**                     api/docs/specs/web.md

    By hop
      1  Checkout.Pay  calls OrderStore.FindOpen  api/src/Web/Checkout.cs:1"
  `);
  const client = await stdioClient(join(root, "out"));
  expect((await callTool(client, "blast_radius", { anchor: "OrderStore.FindOpen" })).text).toContain("web-rules");

  const ofSpec = await runQuery("blast_radius", { anchor: "open-orders" }, host);
  const ofFile = await runQuery("blast_radius", { anchor: "api/src/Orders/OrderStore.cs" }, host);
  expect(ofSpec.anchors.map(({ kind }) => kind)).toEqual(["document"]);
  expect([ofSpec.total, ofSpec]).toEqual([1, { ...ofFile, anchors: ofSpec.anchors }]);

  const added = await runQuery("blast_radius", { anchor: ["src/Users/New.cs"], repo: "api", changed: true }, host);
  expect(added.specs?.map(({ touch, corpusId }) => `${touch} ${corpusId}`)).toEqual([
    "changed user-rules",
    "changed house-rules",
  ]);
});

test("the copy is masked, and without source text it keeps titles and globs", async () => {
  const [whole, bare] = await Promise.all([loadCorpus(host.snapshot), loadCorpus(bodiless.snapshot)]);
  const orders = ({ documents }: typeof whole) => documents.find(({ id }) => id === "open-orders");
  expect(orders(whole)?.text).toContain("Use API_KEY=***");
  expect(JSON.stringify([whole, bare])).not.toContain("hunter2");
  expect(orders(bare)).toEqual({ ...orders(whole), text: "", sections: [], bodyLine: 1 });
});

test("a commit has its own documents, and an edit to one is a new input", async () => {
  const path = "docs/specs/a.md";
  const folder = folderOf({ "a.ts": "export const a = 1;", [path]: spec("a-rules", "Old", "a.ts") });
  const first = commit(folder);
  const request = requestFor(folder, ["."], "unused");
  const before = digestGraphInputs(request, await readEstate(request));
  writeFiles(folder, { [path]: spec("a-rules", "New", "a.ts") });
  expect(digestGraphInputs(request, await readEstate(request))).not.toBe(before);
  const { corpus } = estateOfCheckouts([await openCheckout({ name: "one", folder }, first)], request);
  expect(corpus?.documents.map(({ title }) => title)).toEqual(["Old"]);
});

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BIN } from "../support/compiled.ts";
import { SMALL_STACK } from "../support/small-stack.ts";

const folder = mkdtempSync(join(tmpdir(), "throughline-queries-"));

function throughline(...args: string[]) {
  return spawnSync(process.execPath, [BIN, ...args], { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });
}

beforeAll(() => {
  const files = {
    ...SMALL_STACK,
    "db/odd.sql": "CREATE TABLE dbo.[Red\u001b[31m\u009bText] (Id int)",
    "web/src/alias.ts": `import { saveOrder as keep } from "./api";\n\nkeep();`,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const built = throughline("build", "web", "api", "db", "--graph-only");
  if (built.status !== 0) throw new Error(built.stderr);
  // A snapshot answers on its own.
  for (const repo of ["web", "api", "db"]) rmSync(join(folder, repo), { recursive: true });
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("trace leads with what it reaches, then shows the tree", () => {
  const { stdout, stderr, status } = throughline("trace", "web/src/order-page.tsx:3");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout.replace(/Snapshot \w+/, "Snapshot")).toMatchInlineSnapshot(`
    "function OrderPage  web/src/order-page.tsx:2

    Reaches 1 route, 1 procedure, 1 table:
      route      POST /orders        api/Shop.cs:7
      procedure  dbo.Order_Save      db/schema.sql:5
      table      dbo.Order (writes)  db/schema.sql:1

    What it runs:
      OrderPage  web/src/order-page.tsx:2
      └ saveOrder  web/src/api.ts:4
        ├ route POST /orders (via post)  api/Shop.cs:7
        │ └ ShopController.Save  api/Shop.cs:7
        │   └ Store.SaveOrder  api/Shop.cs:13
        │     └ procedure dbo.Order_Save  db/schema.sql:5
        │       └ table dbo.Order (writes)  db/schema.sql:1
        └ post  web/src/api.ts:1

    Snapshot
    "
  `);
});

test("an ambiguous anchor exits with 2 and its candidates", () => {
  const { stdout, stderr, status } = throughline("describe", "Id", "--json");
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({ error: "ambiguous", candidates: { length: 3 } });
  expect(stderr).toContain("dbo.User.Id");
});

test.each([
  [["routes", "--out", "nowhere"], "throughline build"],
  [["routes", "--limit", "-1"], "whole number"],
  [["trace", " "], "trace --help"],
  [["sql", "DROP TABLE edges"], "Only reading"],
])("%j exits with 2 and says what to do", (args, advice) => {
  const { stdout, stderr, status } = throughline(...args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(advice);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("help has the query's flags and an example", () => {
  expect(throughline("trace", "--help").stdout).toMatch(/--up[^]*--limit[^]*throughline trace dbo.Order --up/);
});

test.each([
  [["search", "red"]],
  [["search", "red", "--json"]],
  [["trace", "dbo.Red"]],
  [["sql", "SELECT name::INT FROM symbols WHERE name LIKE 'dbo.Red%'"]],
])("%j shows control characters as text", (args) => {
  const { stdout, stderr } = throughline(...args);
  expect(stdout + stderr).toContain(String.raw`Red\u001b[31m\u009bText`);
  expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

const LONG = ["sql", "SELECT i, repeat('x', 100) FROM range(30000) t(i)", "--json", "--limit", "0"];

test("a pipe gets all of a long answer", () => {
  expect(JSON.parse(throughline(...LONG).stdout).rows).toHaveLength(30_000);
});

test("a reader that leaves early causes no error", async () => {
  const child = spawn(process.execPath, [BIN, ...LONG], { cwd: folder });
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  child.stdout.once("data", () => child.stdout.destroy());
  const [status] = await once(child, "close");
  expect([status, stderr]).toEqual([0, ""]);
});

test("export references names the declaration, whatever the use calls it", () => {
  const lines = throughline("export", "references").stdout.trimEnd().split("\n");
  const references = lines.map((line) => JSON.parse(line));
  expect(references.filter(({ from, line }) => from === "src/alias.ts" && line === 3)).toEqual([
    { repo: "web", from: "src/alias.ts", line: 3, toRepo: "web", to: "src/api.ts", toLine: 4, name: "saveOrder" },
  ]);
  // The request on that line is an edge, but no use of a name.
  expect(references.filter(({ from }) => from === "src/api.ts").map(({ name }) => name)).toEqual(["post"]);
});

test("an argument or flag that takes several values gets them all", () => {
  const { anchors } = JSON.parse(throughline("blast-radius", "dbo.Order", "dbo.User", "--json").stdout);
  expect(anchors.map(({ name }: { name: string }) => name)).toEqual(["dbo.Order", "dbo.User"]);
  const { nodes } = JSON.parse(
    throughline("node-neighbours", "dbo.Order_Save", "--relation", "executes,writes", "--json").stdout,
  );
  expect(nodes.map(({ name }: { name: string }) => name)).toEqual(["Store.SaveOrder", "dbo.Order"]);
});

test("--mermaid prints a flowchart, and not together with --json", () => {
  expect(throughline("cross-stack-path", "/order", "--mermaid").stdout).toMatch(/^flowchart LR\n[^]*"writes"/);
  expect(throughline("cross-stack-path", "/order", "--mermaid", "--json").status).toBe(2);
});

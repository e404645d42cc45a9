import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Ajv2020 } from "ajv/dist/2020.js";
import { beforeAll, expect, test } from "vitest";
import { DOCS_NAMES } from "../../pipeline/query/docs/docs-registry.ts";
import { auditTrail } from "../../pipeline/state/audit-trail.ts";
import { issueToken } from "../../pipeline/state/tokens-admin.ts";
import { addSnapshot, BROKEN_STACK } from "../support/changed-stack.ts";
import { folderOf } from "../support/folders.ts";
import { callTool, httpServer, MODERN, stdioClient } from "../support/mcp.ts";
import { publishEstate } from "../support/publish-estate.ts";
import { SMALL_STACK } from "../support/small-stack.ts";

/** Each default tool in its place in the list, with a question and a part of its answer. */
const DEFAULT_TOOLS = {
  overview: [{}, "api"],
  search: [{ text: "SaveOrder" }, "Store.SaveOrder"],
  describe: [{ anchor: "Store" }, "ReadUsers"],
  trace: [{ anchor: "OrderPage" }, "dbo.Order_Save"],
  cross_stack_path: [{ anchor: "dbo.Order" }, "POST /orders"],
  blast_radius: [{ anchor: "dbo.Order" }, "OrderPage"],
  blast_radius_diff: [{ anchor: "Store.SaveOrder" }, "Shop.cs"],
  reference_set: [{ anchor: "Store.SaveOrder" }, "Shop.cs"],
  caller_recall_audit: [{}, "(all)"],
  refactor_plan: [{ anchor: "Store.SaveOrder" }, "Shop.cs"],
  findings: [{}, "Forgotten"],
  prior_decisions: [{ anchor: "Store.SaveOrder" }, "Store.SaveOrder"],
  find_similar: [{ anchor: "Store.SaveOrder" }, "dbo.Order_Save"],
  log_source: [{ log: "at Shop.Store.SaveOrder()" }, "led to code"],
  diff: [{}, "dbo.Order_Save"],
  sql: [{ statement: "SELECT name FROM symbols WHERE kind = 'table'" }, "dbo.User"],
} as const;
const NAMES = Object.keys(DEFAULT_TOOLS);

let built: string;
beforeAll(async () => void (built = await publishEstate(SMALL_STACK, [], true)));

function copied() {
  const out = folderOf();
  cpSync(built, out, { recursive: true });
  return out;
}

function editLatest(out: string, edit: (latest) => object) {
  const file = join(out, "latest.json");
  writeFileSync(file, JSON.stringify(edit(JSON.parse(readFileSync(file, "utf8")))));
}

function contents(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [path, entry.isFile() && readFileSync(path, "base64")];
  });
}

const listed = async (client) => (await client.listTools()).tools.map(({ name }) => name);
const audited = async (out: string) => (await auditTrail(join(out, "state"), { limit: 0 })).records;

test.each([
  ["standard input", (out) => stdioClient(out)],
  ["HTTP", async (out) => (await httpServer(out)).client(undefined, MODERN)],
])("over %s each default tool answers from a copy whose repositories are gone, and writes nothing", async (_, open) => {
  const out = copied();
  const repos = folderOf(SMALL_STACK);
  const folders = { web: join(repos, "web"), api: join(repos, "api"), db: join(repos, "db") };
  editLatest(out, (latest) => ({ ...latest, run: { ...latest.run, folders } }));
  rmSync(repos, { recursive: true });
  await addSnapshot(out, BROKEN_STACK);
  const before = contents(out);

  const client = await open(out);
  expect(client.getInstructions()).toContain("blast_radius");
  expect(await listed(client)).toEqual(NAMES);
  for (const [name, [args, part]] of Object.entries(DEFAULT_TOOLS)) {
    // The client checks the structured answer against the listed schema.
    expect(await callTool(client, name, args), name).toMatchObject({
      isError: false,
      text: expect.stringContaining(part),
      structured: { snapshot: readdirSync(join(built, "snapshots"))[0] },
    });
  }
  expect((await callTool(client, "trace", { anchor: "OrderPage" })).text).toContain("not on this disk");
  expect(contents(out)).toEqual(before);
});

test("settings lengthen the list, whose schemas are strict and whose annotations are true", async () => {
  const further = async (given) => (await listed(await stdioClient(copied(), given))).slice(NAMES.length);
  const writing = ["feedback", "record_outcome", "bench_record"];
  expect(await further({ settings: { policy: {} } })).toEqual(["policy_check"]);
  expect(await further({ journal: true })).toEqual(writing);

  const { tools } = await (await stdioClient(copied(), { allTools: true, journal: true })).listTools();
  const graph = ["node_neighbours", "routes", "coverage", "imports", "why_live"];
  const cohorts = ["cohort_count", "cluster_cohort", "cohort_consistency"];
  const learning = ["learning_needs", "learning_trend", "team_metrics", "learning_actions"];
  const rest = [...graph, ...cohorts, ...learning, ...DOCS_NAMES, "policy_check"];
  expect(tools.map(({ name }) => name)).toEqual([...NAMES, ...rest, ...writing]);
  const ajv = new Ajv2020({ strict: true, validateFormats: false });
  for (const { name, title, description, inputSchema, outputSchema, annotations } of tools) {
    expect(title && description, name).toBeTruthy();
    expect(annotations).toEqual({
      readOnlyHint: !writing.includes(name),
      destructiveHint: false,
      openWorldHint: false,
    });
    expect(ajv.validate(inputSchema, { unheardOf: 1 }), name).toBe(false);
    expect(ajv.validate(outputSchema!, {}), name).toBe(false);
  }
  expect(JSON.stringify(tools)).not.toMatch(/"\$ref"|"\$schema"|"type":\[/);
  // Every agent pays for the default list.
  expect(JSON.stringify(tools.slice(0, NAMES.length)).length).toBeLessThan(2300 * NAMES.length);
});

test("starts without a snapshot, and says what to do about one that is missing, damaged or newer", async () => {
  const out = join(folderOf(), "not yet");
  const server = await httpServer(out);
  const client = await server.client();
  expect(await listed(client)).toEqual(NAMES);
  for (const [name, [args]] of Object.entries(DEFAULT_TOOLS)) {
    const refused = { isError: true, text: expect.stringContaining("Run `throughline build DIR...`") };
    expect(await callTool(client, name, args), name).toMatchObject(refused);
  }
  expect(await (await fetch(server.url)).text()).toContain("there is no site yet");
  expect(existsSync(out)).toBe(false);

  const said = async () => (await callTool(client, "findings")).text;
  cpSync(join(built, "latest.json"), join(out, "latest.json"));
  expect(await said()).toContain("The snapshot is damaged: manifest.json");
  cpSync(built, out, { recursive: true });
  const table = join("snapshots", readdirSync(join(out, "snapshots"))[0], "findings.parquet");
  writeFileSync(join(out, table), "torn");
  expect(await said()).toContain("The snapshot is damaged: findings.parquet");
  cpSync(join(built, table), join(out, table));
  expect(await said()).toContain("Forgotten");
  editLatest(out, (latest) => ({ ...latest, format: 99 }));
  expect(await said()).toContain("Upgrade throughline.");
});

test("a denied tool is neither listed nor run, and every call is recorded once, whatever became of it", async () => {
  const out = copied();
  const client = await (await httpServer(out, { audit: true, settings: { policy: { deny: ["sql"] } } })).client();
  expect(await listed(client)).toEqual([...NAMES.slice(0, -1), "policy_check"]);
  expect(await callTool(client, "sql", { statement: "SELECT 1" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("denied"),
  });
  expect((await callTool(client, "routes", { repo: null })).text).toContain("POST /orders");
  expect((await callTool(client, "trace", { symbol: "Store" })).text).toMatch(
    /no argument "symbol". It takes: anchor,/,
  );
  expect((await callTool(client, "trace", { anchor: "Store", up: "yes" })).text).toContain("up:");
  expect((await callTool(client, "trace", { anchor: "Store.SaveOrdr" })).text).toContain("Store.SaveOrder");
  await expect(callTool(client, "feedback")).rejects.toMatchObject({ code: -32602 });
  await expect(callTool(client, "trace", "Store" as never)).rejects.toMatchObject({ code: -32602 });
  expect((await audited(out)).map(({ tool, error }) => `${tool} ${error}`).toSorted()).toEqual([
    "feedback unknown_tool",
    "routes null",
    "sql denied",
    "trace bad_input",
    "trace bad_input",
    "trace bad_input",
    "trace unknown_anchor",
  ]);
});

test("concurrent calls keep their callers, and a call without a token is refused", async () => {
  const out = copied();
  const server = await httpServer(out, { audit: true });
  const early = await server.client();
  const asks = { a: "trace", b: "describe", c: "blast_radius", d: "reference_set" };
  const clients = [];
  for (const [developer, tool] of Object.entries(asks)) {
    const { token } = await issueToken(join(out, "state"), { developer, team: `team-${developer}` });
    clients.push({ tool, client: await server.client(token, developer > "b" ? MODERN : undefined) });
  }
  const rounds = [1, 2, 3, 4, 5];
  await Promise.all(
    rounds.flatMap((limit) =>
      clients.map(({ client, tool }) => callTool(client, tool, { anchor: "dbo.Order", limit })),
    ),
  );
  await expect(callTool(early, "overview")).rejects.toMatchObject({ status: 401 });
  await expect(server.client("not-a-registered-token")).rejects.toMatchObject({ status: 401 });
  expect(await callTool(await stdioClient(out, { audit: true }), "overview")).toMatchObject({ isError: true });

  expect((await audited(out)).map((it) => `${it.developer} ${it.team} ${it.tool} ${it.error}`).toSorted()).toEqual([
    ...Object.entries(asks).flatMap(([name, tool]) => rounds.map(() => `${name} team-${name} ${tool} null`)),
    "unknown unknown overview unauthorized",
  ]);
});

test("the command speaks an old version, prints nothing but messages, and ends with its input", async () => {
  const config = join(folderOf({ "t.json": `{ "mcp": { "allTools": false, "audit": true } }` }), "t.json");
  const out = copied();
  const bin = join(import.meta.dirname, "../../pipeline/cli/bin.ts");
  const child = spawn(process.execPath, [bin, "mcp", "--out", out, "--config", config, "--all-tools"]);
  const opening = { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const requests = [
    { method: "initialize", params: opening },
    { method: "tools/list" },
    { method: "tools/call", params: { name: "routes" } },
  ];
  child.stdin.write(requests.map((it, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...it })}\n`).join(""));
  const exit = once(child, "exit");
  const replies = [];
  for await (const line of createInterface(child.stdout)) {
    if (replies.push(JSON.parse(line)) === requests.length) child.stdin.end();
  }
  expect(await exit).toEqual([0, null]);
  expect(replies.toSorted((a, b) => a.id - b.id).map(({ result }) => result)).toMatchObject([
    { protocolVersion: "2024-11-05" },
    { tools: expect.arrayContaining([expect.objectContaining({ name: "routes" })]) },
    { structuredContent: { total: 2 } },
  ]);
  expect(await audited(out)).toMatchObject([{ tool: "routes", transport: "stdio", developer: "shared" }]);
});

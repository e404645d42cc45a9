import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { digestOf } from "../../pipeline/mcp/records/digest-of.ts";
import { auditTrail } from "../../pipeline/state/audit-trail.ts";
import { issueToken } from "../../pipeline/state/tokens-admin.ts";
import { folderOf, writeFiles } from "../support/folders.ts";
import { callTool, httpServer, stdioClient } from "../support/mcp.ts";
import { linesIn, ordersEstate } from "../support/records.ts";

const sha64 = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

test("the digest is of the canonical JSON, at any depth", () => {
  expect(digestOf({ b: [1, { z: null, a: "é" }, []], a: true })).toBe(
    sha64('{"a":true,"b":[1,{"a":"é","z":null},[]]}'),
  );
  const deep = `${"[".repeat(20_000)}${"]".repeat(20_000)}`;
  expect(digestOf(JSON.parse(deep))).toBe(sha64(deep));
});

test("with nothing set up, nothing is written and no tool writes", async () => {
  const state = folderOf();
  const client = await stdioClient(await ordersEstate(), { state });
  expect((await callTool(client, "search", { text: "Orders" })).isError).toBe(false);
  await expect(callTool(client, "feedback", { useful: true })).rejects.toThrow("no tool");
  expect(readdirSync(state)).toEqual([]);
});

test("a running server follows the state folder to where a nightly run has moved it", async () => {
  const [out, moved] = [folderOf(), folderOf()];
  const server = await httpServer(out, { audit: true });
  const anyone = await server.client();
  await callTool(anyone, "policy_check", { tool: "Read" });

  writeFiles(out, { "latest.json": JSON.stringify({ run: { state: moved } }) });
  const { token } = await issueToken(moved, { developer: "dev-a" });
  expect((await fetch(server.url)).status).toBe(401);
  await callTool(await server.client(token), "policy_check", { tool: "Read" });
  const trails = await Promise.all([join(out, "state"), moved].map(async (state) => auditTrail(state, { limit: 0 })));
  expect(trails.map(({ records }) => records.map(({ developer }) => developer))).toEqual([["shared"], ["dev-a"]]);
});

test("two servers audit every call into one folder, with its caller and without its arguments", async () => {
  const [out, state] = [await ordersEstate(), folderOf()];
  const a = await issueToken(state, { developer: "dev-a", team: "red" });
  const b = await issueToken(state, { developer: "dev-b", team: "blue" });
  const given = { state, audit: true, settings: { policy: { deny: ["sql"] } } };
  const clients = [
    await stdioClient(out, { ...given, env: { THROUGHLINE_TOKEN: a.token } }),
    await (await httpServer(out, given)).client(b.token),
  ];
  for (const client of clients) {
    await callTool(client, "search", { text: "Orders", limit: 3 });
    await callTool(client, "trace", { anchor: "Confidential" });
    await callTool(client, "sql", { statement: "SELECT 'Confidential'" });
    await expect(callTool(client, "x".repeat(5000))).rejects.toThrow("no tool");
  }

  const { records, damaged } = await auditTrail(state, { limit: 0 });
  for (const caller of [
    { developer: "dev-a", team: "red", transport: "stdio" },
    { developer: "dev-b", team: "blue", transport: "http" },
  ]) {
    expect(records.filter(({ developer }) => developer === caller.developer)).toMatchObject([
      { ...caller, tool: "search", tier: "readonly", ok: true, argsDigest: sha64('{"limit":3,"text":"Orders"}') },
      { ...caller, tool: "trace", ok: false, error: "unknown_anchor" },
      { ...caller, tool: "sql", ok: false, error: "denied" },
      { ...caller, tool: `${"x".repeat(61)}...`, tier: "high_risk", error: "unknown_tool", argsDigest: sha64("{}") },
    ]);
  }
  expect([records.length, damaged]).toEqual([8, 0]);
  expect(JSON.stringify(linesIn(state, "audit"))).not.toMatch(/Confidential|Orders/i);
  expect(readdirSync(state).toSorted()).toEqual(["audit", "tokens"]);
});

test("the journal shows a miss and then a hit without their text, and only its writes are audited", async () => {
  const state = folderOf();
  const client = await stdioClient(await ordersEstate(), { state, journal: true });
  const writers = (await client.listTools()).tools.filter(({ annotations }) => !annotations?.readOnlyHint);
  expect(writers.map(({ name }) => name)).toEqual(["feedback", "record_outcome", "bench_record"]);

  await callTool(client, "search", { text: "Confidential  Purchases" });
  await callTool(client, "search", { text: "dbo.Orders" });
  await callTool(client, "policy_check", { tool: "search" });
  await callTool(client, "feedback", { useful: true, comment: "Confidential" });
  await callTool(client, "feedback", { useful: false, query: "confidential purchases" });
  await callTool(client, "record_outcome", { outcome: "reverted", repo: "db", files: [".\\sql\\a.sql", "sql/a.sql"] });
  await callTool(client, "bench_record", { tokensWith: 200, tokensWithout: 900, task: "Confidential" });
  const refused = [
    await callTool(client, "record_outcome", { outcome: "lost", files: ["a"] }),
    await callTool(client, "record_outcome", { outcome: "merged", files: Array(1001).fill("a") }),
    await callTool(client, "bench_record", { tokensWith: -1, tokensWithout: 900 }),
  ];
  expect(refused.map(({ isError }) => isError)).toEqual([true, true, true]);

  const journal = linesIn(state, "journal");
  const [miss, hit] = journal;
  expect(journal).toMatchObject([
    { format: 1, developer: "shared", team: "shared", kind: "call", tool: "search", hits: 0, cached: false },
    { kind: "call", tool: "search", hits: 2, topScore: 1, query: null, queryDigest: sha64('"dbo.orders"') },
    { kind: "call", tool: "policy_check", hits: null, queryDigest: null },
    { kind: "feedback", useful: true, call: hit.id, queryDigest: hit.queryDigest },
    { kind: "feedback", useful: false, call: miss.id, queryDigest: miss.queryDigest },
    { kind: "outcome", outcome: "reverted", files: ["db/sql/a.sql"] },
    { kind: "bench", tokensWith: 200, tokensWithout: 900 },
  ]);
  expect(journal.map(({ session, sequence }) => [session, sequence])).toEqual(
    journal.map((_, n) => [miss.session, n + 1]),
  );
  expect(new Set(journal.map(({ id }) => id)).size).toBe(7);
  expect(JSON.stringify(journal)).not.toMatch(/confidential|orders/i);
  expect(linesIn(state, "audit").map(({ tool, tier, ok }) => `${tool} ${tier} ${ok}`)).toEqual([
    "feedback write true",
    "feedback write true",
    "record_outcome write true",
    "bench_record write true",
    "record_outcome write false",
    "record_outcome write false",
    "bench_record write false",
  ]);
});

test("feedback is about the caller's own query, and text is kept when asked for", async () => {
  const state = folderOf();
  const server = await httpServer(await ordersEstate(), { state, journal: true, settings: { journalText: true } });
  const clientOf = async (developer: string) => server.client((await issueToken(state, { developer })).token);
  const [a, b] = [await clientOf("dev-a"), await clientOf("dev-b")];
  await callTool(a, "trace", { anchor: "Purchases" });
  expect((await callTool(b, "feedback", { useful: true })).structured).toEqual({ recorded: true, about: null });
  await callTool(b, "blast_radius", { anchor: ["dbo.Orders", "dbo.Totals"] });
  const { structured } = await callTool(a, "feedback", { useful: false, comment: "Not found" });
  await callTool(a, "feedback", { useful: false, query: "Invoices" });
  await callTool(a, "blast_radius", { anchor: ["dbo.Orders", "dbo.Totals"] });

  const journal = linesIn(state, "journal");
  expect(structured).toEqual({ recorded: true, about: { tool: "trace", at: journal[0].at } });
  expect(journal).toMatchObject([
    { developer: "dev-a", kind: "call", query: "Purchases", hits: 0, error: "unknown_anchor" },
    { developer: "dev-b", kind: "feedback", call: null, query: null },
    { developer: "dev-b", kind: "call", query: "dbo.Orders dbo.Totals", error: null, cached: false },
    { developer: "dev-a", kind: "feedback", call: journal[0].id, query: "Purchases", comment: "Not found" },
    { developer: "dev-a", kind: "feedback", call: null, query: "Invoices" },
    { developer: "dev-a", kind: "call", tool: "blast_radius", cached: true },
  ]);
});

test("records that cannot be written fail no call", async () => {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  const state = folderOf({ audit: "a file in the way", journal: "another" });
  const client = await stdioClient(await ordersEstate(), { state, audit: true, journal: true });
  expect((await callTool(client, "search", { text: "Orders" })).text).toContain("dbo.Orders");
  expect(await callTool(client, "feedback", { useful: true })).toMatchObject({ structured: { recorded: false } });
  expect(stderr.mock.calls.map(([text]) => String(text).split(" are being lost")[0]).toSorted()).toEqual([
    `warning: records for ${join(state, "audit")}`,
    `warning: records for ${join(state, "journal")}`,
  ]);
});

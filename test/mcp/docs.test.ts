import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { setupOf } from "../../pipeline/cli/mcp-command.ts";
import { openService } from "../../pipeline/mcp/open-service.ts";
import { checkPolicy } from "../../pipeline/mcp/policy/check-policy.ts";
import { OWN_TIERS } from "../../pipeline/mcp/policy/own-tiers.ts";
import { DOCS_NAMES } from "../../pipeline/query/docs/docs-registry.ts";
import { auditTrail } from "../../pipeline/state/audit-trail.ts";
import { SHARED } from "../../schemas/caller.ts";
import { folderOf, writeFiles } from "../support/folders.ts";
import { callTool, stdioClient, streamClient } from "../support/mcp.ts";
import { documentOf, SMALL_CORPUS } from "../support/small-corpus.ts";
import { run } from "../support/run-build.ts";

const QUESTIONS = {
  docs_resolve_path: [{ path: "src/orders/new.ts" }, "order-totals"],
  docs_list: [{ include_archive: true }, "launch"],
  docs_get_section: [{ id: "order-totals", section: "Restrictions" }, "never exceeds"],
  docs_get: [{ id: "order-totals" }, "Cents went missing"],
  docs_search_live: [{ query: "basket" }, "cart-state"],
  docs_search_archive: [{ query: "refund", feature: "checkout" }, "attic"],
  docs_resolve_term: [{ term: "basket" }, "The side panel"],
  docs_compose_context: [{ tags: ["money"], budget_tokens: 500 }, "Never mix them"],
} as const;

const quiet = { started() {}, advanced() {}, finished() {} };

const listed = async (client) =>
  (await client.listTools()).tools.map(({ name }) => name).filter((name) => name.startsWith("docs"));

/** As `throughline mcp` started there. */
async function startedIn(cwd: string, flags = {}, settings = {}) {
  const setup = await setupOf({ out: join(cwd, "output"), ...flags });
  const service = await openService({ ...setup, settings, cwd, env: {} });
  onTestFinished(service.close);
  return streamClient(service, async () => SHARED);
}

async function expectAnswers(client) {
  expect(await listed(client)).toEqual(Object.keys(QUESTIONS));
  for (const [name, [args, part]] of Object.entries(QUESTIONS)) {
    // The client checks the structured answer against the listed schema.
    expect(await callTool(client, name, args)).toMatchObject({ isError: false, text: expect.stringContaining(part) });
  }
}

test("without a build, the tools are listed once there are documents, and answer", async () => {
  const root = folderOf({ "shop/README.md": "" });
  const client = await startedIn(join(root, "shop"));
  expect(await listed(client)).toEqual([]);
  writeFiles(root, SMALL_CORPUS);
  await expectAnswers(client);
  expect(await callTool(client, "docs_get", { id: "launc" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("launch"),
  });
  expect(await callTool(client, "docs_compose_context")).toMatchObject({ isError: true });
});

test("with a build, an edit shows at once, and the copy answers for a folder that is gone", async () => {
  const root = folderOf({
    ...SMALL_CORPUS,
    "mail/docs/specs/mail.md": documentOf("mail", { applies_to: ["lib/**"] }, "As built."),
    "mail/rfcs/one.md": "# Retry twice",
  });
  const [out, cacheFolder] = [folderOf(), folderOf()];
  const repos = ["mail", "shop"].map((name) => ({ kind: "folder" as const, name, folder: join(root, name) }));
  const docs = { adapters: [{ name: "rfcs", documents: [{ files: ["rfcs/*.md"], kind: "decision" as const }] }] };
  await run({ repos, config: { docs }, outFolder: out, cacheFolder, graphOnly: true, workers: 1 }, quiet);
  const client = await stdioClient(out);
  const mail = async () => callTool(client, "docs_get", { id: "mail" });
  expect((await mail()).structured).toMatchObject({ body: "As built." });
  expect((await callTool(client, "docs_get", { id: "one" })).text).toMatch(/Retry twice[^]*adapter "rfcs"/);

  writeFiles(root, { "mail/docs/specs/mail.md": documentOf("mail", {}, "As edited.") });
  expect((await mail()).structured).toMatchObject({ body: "As edited." });
  expect((await callTool(client, "docs_search_live", { query: "edited" })).structured).toMatchObject({ total: 1 });

  rmSync(join(root, "shop"), { recursive: true });
  await expectAnswers(client);
  const mixed = await mail();
  expect(mixed.text).toMatch(/As edited[^]*just now: mail\.\nFrom the copy .*: server, client\./);
  expect(mixed.structured).toMatchObject({
    snapshot: JSON.parse(readFileSync(join(out, "latest.json"), "utf8")).digest,
    slice_status: [{ source: "folder" }, { source: "snapshot" }, { source: "snapshot" }],
  });

  rmSync(join(root, "mail"), { recursive: true });
  expect((await mail()).structured).toMatchObject({ body: "As built." });
  for (const path of ["lib/send.ts", "mail/lib/send.ts", join(root, "mail/lib/send.ts")]) {
    const { structured } = await callTool(client, "docs_resolve_path", { path });
    expect(structured).toMatchObject({ results: [{ id: "mail" }] });
  }
});

test("a long document and a long list come in pages that fit, and a bundle keeps its own budget", async () => {
  const body = `## Contract\n\n${Array.from({ length: 300 }, (_, at) => `Rule number ${at} holds.`).join("\n")}`;
  const many = Array.from({ length: 20 }, (_, at) => [`docs/specs/${at}.md`, documentOf(`n${at + 10}`, {}, "Hi")]);
  const cwd = folderOf({
    "docs/specs/long.md": documentOf("long", { tags: ["t"] }, body),
    ...Object.fromEntries(many),
  });
  const client = await startedIn(cwd, {}, { answerTokens: 600 });
  async function pages(name, args, next) {
    const all: Record<string, unknown>[] = [];
    for (let cursor; cursor !== null; cursor = next(all.at(-1))) {
      const { text, structured } = await callTool(client, name, { ...args, cursor });
      expect(Math.max(text.length, JSON.stringify(structured).length)).toBeLessThanOrEqual(600 * 3.5);
      all.push(structured);
    }
    expect(all.length).toBeGreaterThan(2);
    return all;
  }
  const parts = await pages("docs_get", { id: "long" }, ({ more }) => more[0].cursor);
  expect(parts.map((it) => it.body).join("")).toBe(body);
  const lists = await pages("docs_list", {}, ({ cursor }) => cursor);
  expect(lists.flatMap(({ results }) => (results as { id: string }[]).map(({ id }) => id))).toEqual([
    "long",
    ...many.map((_, at) => `n${at + 10}`),
  ]);
  expect((await callTool(client, "docs_get", { id: "long", limit: 0 })).structured).toMatchObject({ body });
  const bundle = await callTool(client, "docs_compose_context", { tags: ["t"] });
  expect(bundle.structured).toMatchObject({ sections: [{ body }], more: [] });
});

test("a dotted name is the same tool to the list, the policy and the audit", async () => {
  const cwd = join(folderOf(SMALL_CORPUS), "shop");
  const policy = { deny: ["docs.search_*", "docs_get"] };
  const client = await startedIn(cwd, { dottedNames: true }, { policy, audit: true });
  const allowed = DOCS_NAMES.filter((name) => !/search|get$/.test(name));
  expect(await listed(client)).toEqual(allowed.map((name) => name.replace("_", ".")));
  expect(JSON.stringify(await client.listTools())).not.toMatch(/\bdocs_/);

  for (const name of ["docs.list", "docs_list", "docs.get", "docs_search_live"]) await callTool(client, name);
  const { records } = await auditTrail(join(cwd, "output/state"), { limit: 0 });
  expect(records.map(({ tool, error }) => `${tool} ${error}`).toSorted()).toEqual([
    "docs_get denied",
    "docs_list null",
    "docs_list null",
    "docs_search_live denied",
  ]);
  const verdicts = ["mcp__throughline__docs.get", "docs.list", "docs.other"].map(
    (name) => checkPolicy(name, OWN_TIERS, policy).verdict,
  );
  expect(verdicts).toEqual(["deny", "allow", "review"]);
});

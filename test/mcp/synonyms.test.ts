import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { openHost } from "../../pipeline/host/open-host.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { approveSynonym, removeSynonyms, suggestedSynonym } from "../../pipeline/state/synonyms-admin.ts";
import { readSynonyms, synonymsFile } from "../../pipeline/state/synonyms.ts";
import { BIN } from "../support/compiled.ts";
import { folderOf } from "../support/folders.ts";
import { callTool, stdioClient } from "../support/mcp.ts";
import { ordersEstate } from "../support/records.ts";

test("a miss, a suggestion, its approval, then a hit, on one running server", async () => {
  const [out, state] = [await ordersEstate(), folderOf()];
  const client = await stdioClient(out, { state, journal: true, settings: { journalText: true } });
  const ask = async (tool: string, args = {}) => (await callTool(client, tool, args)).structured!;

  expect(await ask("learning_actions")).toMatchObject({ actions: [] });
  expect(await ask("search", { text: "sums" })).toMatchObject({ total: 0, synonyms: [] });
  await ask("feedback", { useful: false });
  await ask("search", { text: "totals" });
  const { actions } = await ask("learning_actions");
  expect(actions).toMatchObject([{ kind: "synonym", weight: 3, synonym: { from: "sums", to: "totals" } }]);
  expect(await ask("search", { text: "sums" })).toMatchObject({ total: 0 });

  const [{ id }] = actions as [{ id: string }];
  await promisify(execFile)(process.execPath, [BIN, "synonyms", "approve", id, "--state", state]);
  expect(await ask("learning_actions")).toMatchObject({ actions: [] });
  const hit = await callTool(client, "search", { text: "sums" });
  expect(hit.structured).toMatchObject({ nodes: [{ name: "dbo.Totals" }], synonyms: [{ to: "totals" }], topScore: 1 });
  expect(hit.text).toContain('With the approved synonym "totals" for "sums".');
  expect(await ask("team_metrics")).toMatchObject({ overall: { calls: 7, cacheHitRate: 0.1429, allShared: true } });

  await removeSynonyms(state, "Sums");
  expect(await ask("search", { text: "sums" })).toMatchObject({ total: 0 });
});

test("a synonym replaces whole words, and adds to what the text finds", async () => {
  const { snapshot } = await openHost(await ordersEstate());
  const approvedAt = "2030-01-01T00:00:00Z";
  const synonyms = async () =>
    ["purchase:orders", "totals:dbo", "public schema:dbo", "orders:nothing"]
      .map((pair) => pair.split(":"))
      .map(([from = "", to = ""]) => ({ from, to, approvedAt }));
  const found = async (text: string, paging = {}) => {
    const answer = await runQuery("search", { text, kind: "table", ...paging }, { snapshot, synonyms });
    return [answer.nodes.map(({ name }) => name), answer.synonyms.map(({ from }) => from)];
  };
  expect(await found("PublicSchema.Purchases")).toEqual([["dbo.Orders"], ["purchase", "public schema"]]);
  expect(await found("purchaser")).toEqual([[], []]);
  expect(await found("orders")).toEqual([["dbo.Orders"], []]);

  const [both, wide] = await Promise.all(
    ["totals", "dbo"].map(async (text) => runQuery("search", { text }, { snapshot, synonyms })),
  );
  expect(both?.nodes[0]?.name).toBe("dbo.Totals");
  expect([both?.total, both?.nodes.length, both?.kinds]).toEqual([wide?.total, wide?.total, wide?.kinds]);
});

test("bad approvals are refused, and a newer file is neither used nor written over", async () => {
  const state = folderOf();
  await expect(suggestedSynonym(state, "0badc0de")).rejects.toThrow("No synonym with the id");
  await expect(approveSynonym(state, { from: "order line", to: "OrderLine" })).rejects.toThrow("same words");
  await expect(approveSynonym(state, { from: " ? ", to: "order" })).rejects.toThrow("no word");
  await expect(removeSynonyms(state, "basket")).rejects.toThrow("no such synonym");
  await Promise.all(["cart", "Cart", "bag"].map(async (to) => approveSynonym(state, { from: "basket", to })));
  await removeSynonyms(state, "basket", "cart");
  expect(await readSynonyms(state)).toMatchObject([{ from: "basket", to: "bag" }]);

  writeFileSync(synonymsFile(state), '{"format":2}');
  await expect(approveSynonym(state, { from: "a", to: "b" })).rejects.toMatchObject({ fix: "Upgrade throughline." });
  const client = await stdioClient(await ordersEstate(), { state });
  const { structured } = await callTool(client, "search", { text: "totals" });
  expect(structured).toMatchObject({ total: 1, notes: [expect.stringContaining("Upgrade throughline.")] });
});

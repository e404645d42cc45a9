import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openHost } from "../../../pipeline/host/open-host.ts";
import { runQuery } from "../../../pipeline/query/registry.ts";
import { answerText } from "../../../pipeline/report/answer-text.ts";
import { gatherJournals } from "../../../pipeline/state/journal-gather.ts";
import { journalReader } from "../../../pipeline/state/journal.ts";
import { folderOf } from "../../support/folders.ts";
import { ordersEstate } from "../../support/records.ts";

const NOW = Date.parse("2030-03-31T00:00:00Z");
const DAY = 86_400;
let sequence = 0;

/** `second` counts from ten days ago. */
function record(second: number, fields: object) {
  const at = new Date(NOW + (second - 10 * DAY) * 1000).toISOString();
  const id = `id-${++sequence}`;
  return { format: 1, id, at, session: "one", sequence, developer: "dev-a", team: "red", ...fields };
}

function call(second: number, query: string, hits: number, fields = {}) {
  const answer = { hits, topScore: hits && 1, cached: false, error: null, snapshot: "s" };
  return record(second, { kind: "call", tool: "search", query, queryDigest: `#${query}`, ...answer, ...fields });
}

function thumb(about, useful = false, comment: string | null = null) {
  const { id, tool, query, queryDigest, at } = about;
  return record(0, { kind: "feedback", useful, call: id, tool, query, queryDigest, comment, at });
}

const outcome = (what: string, fields = {}) =>
  record(0, { kind: "outcome", outcome: what, files: ["a/b"], ref: null, ...fields });
const bench = (tokensWith: number, tokensWithout: number) =>
  record(0, { kind: "bench", tokensWith, tokensWithout, task: null });
const lines = (...records: object[]) => records.map((it) => `${JSON.stringify(it)}\n`).join("");

async function hostOf(records, synonyms: object[] = []) {
  const { snapshot } = await openHost(await ordersEstate());
  const sorted = records.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return { snapshot, now: () => NOW, journal: async () => sorted, synonyms: async () => synonyms };
}

async function actionsOf(records, synonyms?: object[]) {
  return runQuery("learning_actions", {}, await hostOf(records, synonyms));
}

test("journals are gathered once, with damage counted and unknown fields kept", async () => {
  const [a, b, c, d] = [call(4, "a", 1), call(3, "b", 1, { later: 1 }), call(2, "c", 1), call(1, "d", 1)];
  const state = folderOf({ "journal/own.jsonl": lines(a) });
  const others = folderOf({
    "laptop/journal/x.jsonl": `${lines(a, b, { ...c, hits: "many" })}{"format":1,"id":"torn`,
    "laptop/audit/x.jsonl": lines(call(0, "decoy", 1)),
    "desk/x.jsonl": lines(b, c),
    "sent.txt": lines(d).replace("\n", "\r\n"),
    "empty/notes.md": "",
    "newer.jsonl": lines(call(0, "e", 1), { ...a, format: 2 }),
  });
  const paths = ["laptop", "desk", "sent.txt", "empty"].map((name) => join(others, name));
  const read = journalReader(state);
  expect((await read()).records).toEqual([a]);

  expect(await gatherJournals(state, paths)).toEqual({ added: 3, known: 2, damaged: 2, empty: [paths[3]] });
  expect(await gatherJournals(state, [...paths, state])).toMatchObject({ added: 0, known: 9 });
  await expect(gatherJournals(state, [join(others, "newer.jsonl")])).rejects.toMatchObject({
    fix: "Upgrade throughline.",
  });
  await expect(gatherJournals(state, [join(others, "gone")])).rejects.toThrow("cannot be read");
  const [gathered, ...rest] = readdirSync(join(state, "journal"));
  expect(rest).toEqual(["own.jsonl"]);
  expect(readFileSync(join(state, "journal", gathered!), "utf8")).toContain('"later":1');

  appendFileSync(join(state, "journal", "own.jsonl"), `${lines(d)}oops\n`);
  const { records, damaged } = await read();
  expect([records.map(({ id }) => id), damaged]).toEqual([[d.id, c.id, b.id, a.id], 1]);
});

test("team metrics have worked values, and a reason for each null", async () => {
  const shared = { developer: "shared", team: "shared" };
  const host = await hostOf([
    call(0, "a", 1, { topScore: 0.2, cached: true }),
    call(1, "b", 1, { topScore: 0.9 }),
    call(2, "c", 1, { topScore: 0.5 }),
    call(DAY, "d", 1, { topScore: 0.6, developer: "dev-b" }),
    call(DAY, "e", 1, { tool: "trace", topScore: null, ...shared }),
    ...["merged", "merged", "reverted", "abandoned", "unknown"].map((it) => outcome(it)),
    outcome("unknown", shared),
    bench(100, 400),
    bench(500, 600),
    call(-21 * DAY, "too old", 1),
    call(0, "hook", 1, { tool: "policy_check" }),
    call(0, "bad token", 1, { error: "unauthorized", developer: "unknown", team: "unknown" }),
  ]);
  const answer = await runQuery("team_metrics", {}, host);
  expect(answer.teams[0]).toEqual({
    team: "red",
    calls: 4,
    cacheHitRate: 0.25,
    medianTopScore: 0.55,
    activeDevelopers: 2,
    allShared: false,
    outcomes: { merged: 2, reverted: 1, abandoned: 1, unknown: 1 },
    revertRate: 0.25,
    benches: 2,
    tokenRatio: 0.6,
    absent: [],
  });
  const nulls = ["medianTopScore", "activeDevelopers", "revertRate", "tokenRatio"];
  expect(answer.teams[1]).toMatchObject({ allShared: true, ...Object.fromEntries(nulls.map((it) => [it, null])) });
  expect(answer.teams[1]?.absent.map(({ field }) => field)).toEqual(nulls);
  expect(answer.developers.map((it) => [it.developer, it.calls, it.medianTopScore])).toEqual([
    ["dev-a", 3, 0.5],
    ["dev-b", 1, 0.6],
    ["shared", 1, null],
  ]);
  expect(answer.overall).toMatchObject({ calls: 5, cacheHitRate: 0.2, activeDevelopers: 2 });
  expect(answer.daily).toEqual([
    { day: "2030-03-21", calls: 3 },
    { day: "2030-03-22", calls: 2 },
  ]);
  expect(answerText("team_metrics", answer)).toMatch(/red +4 +25% +0.55 +25% of 4 +0.60 in 2 tasks +2/);

  const forSite = await runQuery("team_metrics", { by: "team" }, host);
  expect(forSite.teams).toEqual(answer.teams);
  expect(JSON.stringify(forSite)).not.toContain("dev-");
  const none = await runQuery("team_metrics", { days: 2 }, host);
  expect([none.teams, none.overall.absent.length, none.notes]).toEqual([
    [],
    6,
    [expect.stringContaining("2030-03-22")],
  ]);
});

test("misses cluster by words and spelling, and weigh size + 2 * thumbs-down", async () => {
  const [voucher, misled, once] = [call(0, "voucher", 0), call(9000, "Orders", 5), call(9500, "ledger", 0)];
  const answer = await actionsOf([
    voucher,
    thumb(voucher),
    call(1000, "vouhcer", 0),
    call(2000, "VoucherService", 0, { tool: "trace", error: "unknown_anchor" }),
    call(3000, "voucher codes", 1, { topScore: 0.1 }),
    call(4000, "RefundService", 0),
    call(5000, "Unused", 0, { tool: "blast_radius" }),
    call(5500, "Unused", 0, { tool: "blast_radius" }),
    ...[6000, 6500].map((at) => call(at, "built since", 0)),
    call(7000, "built since", 3),
    misled,
    thumb(misled, false, "wrong table"),
    once,
    thumb(once),
  ]);
  expect(answer.actions.map((it) => [it.kind, it.weight, it.queries.map(({ text }) => text), it.comments])).toEqual([
    ["recurring_miss", 4 + 2, ["voucher", "vouhcer", "VoucherService", "voucher codes"], []],
    ["recurring_miss", 1 + 2, ["ledger"], []],
    ["thumbs_down", 2, ["Orders"], ["wrong table"]],
  ]);
  expect(answer.singleMisses).toBe(1);
});

test("a synonym is suggested only on evidence, and not again once approved", async () => {
  const liked = call(1010, "Customer", 4);
  const disliked = call(7010, "Totals", 4);
  const records = [
    [call(0, "basket service", 0), call(5, "Orders", 1, { tool: "trace" }), call(200, "baskets cart service", 2)],
    [call(1000, "client", 0), liked, thumb(liked, true)],
    [call(2000, "get voucher", 0), call(2020, "get coupon", 2)],
    // Too late, someone else's, back to earlier work, another topic, no use, and different each time.
    [call(3000, "ledger", 0), call(3100, "Account", 2)],
    [call(4000, "parcel", 0), call(4001, "Shipment", 2, { developer: "dev-b" })],
    [call(5000, "Invoice", 2), call(5001, "warehouse", 0), call(5002, "Invoice", 2)],
    [call(6000, "tariff", 0), call(6001, "password reset mail template", 2)],
    [call(7000, "margin", 0), disliked, thumb(disliked)],
    [call(8000, "quota", 0), call(8001, "User", 2), call(8500, "quota", 0), call(8501, "Role", 2)],
  ].flat();
  const suggested = async (synonyms?: object[]) =>
    (await actionsOf(records, synonyms)).actions.flatMap(({ synonym }) => synonym ?? []);
  const all = await suggested();
  expect(all.map(({ from, to, confidence, signs }) => [from, to, confidence, signs])).toEqual([
    ["voucher", "coupon", "possible", ["next_query"]],
    ["client", "Customer", "likely", ["next_query", "thumbs_up"]],
    ["basket", "baskets cart", "likely", ["near_spelling"]],
  ]);
  expect(all[0]?.evidence).toMatchObject([{ missed: "get voucher", hit: "get coupon", hits: 2, seconds: 20 }]);
  const approved = [
    { from: "Voucher", to: "coupon", approvedAt: "2030-03-30T00:00:00Z" },
    { from: "client", to: "customer", approvedAt: "2030-01-01T00:00:00Z" },
  ];
  expect((await suggested(approved)).map(({ from }) => from)).toEqual(["basket"]);
});

test("without text, equal queries cluster by digest, and the answer says what text would add", async () => {
  const asked = [call(0, "basket", 0), call(500, "baskets", 0), call(1000, "basket", 0), call(1001, "cart", 1)];
  const { actions, notes } = await actionsOf(asked.map((it) => ({ ...it, query: null })));
  expect(actions).toMatchObject([{ kind: "recurring_miss", size: 2, queries: [{ text: null, digest: "#basket" }] }]);
  expect(notes).toEqual([expect.stringMatching(/3 misses.*mcp\.journalText.*after 1 of these/)]);
});

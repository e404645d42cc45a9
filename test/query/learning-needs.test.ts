import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { formatSummary } from "../../pipeline/cli/format-summary.ts";
import { accountOf, summaryOf } from "../../pipeline/cli/summarise-build.ts";
import { writeSingleFile } from "../../pipeline/publish/write-single-file.ts";
import { rankGaps } from "../../pipeline/query/learning/rank-gaps.ts";
import { variedNeeds } from "../../pipeline/query/learning/varied-needs.ts";
import { runQuery } from "../../pipeline/query/registry.ts";
import { openSnapshot } from "../../pipeline/snapshot/open-snapshot.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { PRIVATE_FILES } from "../../schemas/manifest.ts";
import { commit, folderOf, git } from "../support/folders.ts";
import { run } from "../support/run-build.ts";

const procedure = (name, body) => ({ [`${name}.sql`]: `CREATE PROCEDURE dbo.${name} AS ${body}` });
const SPEC = `---
id: sales
kind: spec
owner: Author A
authors:
  - Author B
title: Sales
---
# Sales
- **Deciders:** Author C
`;

async function build() {
  const root = folderOf();
  const repo = join(root, "shop");
  commit(repo, {
    CODEOWNERS: "*.sql @authorb @org/data",
    "docs/specs/sales.md": SPEC,
    ...procedure("One", "SELECT 1"),
  });
  commit(repo, { ...procedure("Two", "SELECT 2"), ...procedure("Three", "SELECT 3") }, "Author B");
  const undone = commit(repo, procedure("Four", "SELECT 4"), "Author C");
  git(repo, "revert", "--no-edit", undone);
  const outFolder = join(root, "out");
  const config = {
    learning: {
      teams: [{ name: "Till", members: ["authorc@example.invalid"] }],
      people: [{ name: "Author C", aliases: ["token-c"] }],
    },
  };
  const result = await run(
    {
      repos: locateRepos([repo], root),
      outFolder,
      cacheFolder: join(root, "cache"),
      graphOnly: false,
      workers: 1,
      config,
    },
    { started() {}, advanced() {}, finished() {} },
  );
  const open = (withheld = []) =>
    openSnapshot(
      async (path) => readFileSync(join(outFolder, "snapshots", result.digest, path)),
      result.digest,
      withheld,
    );
  return { ...result, outFolder, undone, open };
}

async function decoded(path, bytes) {
  if (!path.endsWith(".parquet")) return bytes.toString();
  const rows = await parquetReadObjects({ file: new Uint8Array(bytes).buffer });
  return JSON.stringify(rows, (_, value) => (typeof value === "bigint" ? String(value) : value));
}

test("each signal has its score and owner, and a site names nobody", async () => {
  const built = await build();
  const { tables, digest, outFolder, undone, open } = built;
  const [one, two, three] = ["One", "Two", "Three"].map((name) =>
    tables.symbols.find((it) => it.name === `dbo.${name}`),
  );
  const scored = ({ symbol, file }, score) => ({ symbol, file, dimension: "complexity", score, lines: [1], note: "" });
  const found = ({ symbol, file }, severity, status = "open") => ({
    symbol,
    file,
    line: 1,
    rule: "missing_procedure",
    severity,
    status,
    confidence: "exact",
    message: "",
  });
  const planted = {
    // Author A has too few samples, and Author B nine with a mean of 2.
    rubric: [scored(one, 3), ...[0, 0, 0, 3, 3, 3, 3, 3, 3].map((score) => scored(score ? three : two, score))],
    findings: [
      found(one, "error"),
      found(two, "error"),
      found(two, "warning", "accepted"),
      found(three, "warning"),
      found(two, "info"),
      found(two, "error", "dismissed"),
    ],
    learning_settings: [{ ...tables.learning_settings[0], min_samples: 9 }],
  };
  const planting = (snapshot, given = planted) => ({
    ...snapshot,
    rows: async (name, rows) => given[name] ?? snapshot.rows(name, rows),
    columns: async (name, columns) =>
      given[name]
        ? Object.fromEntries(columns.map((column) => [column, given[name].map((row) => row[column])]))
        : snapshot.columns(name, columns),
  });
  const at = tables.commits[0].date;
  const record = (id, developer, entry) => ({ id, at, developer, team: "shared", ref: null, ...entry });
  const miss = {
    kind: "call",
    tool: "search",
    query: "refund",
    queryDigest: "d1",
    hits: 0,
    topScore: null,
    error: null,
  };
  const lost = { kind: "outcome", outcome: "abandoned", files: ["shop/One.sql"] };
  const journal = async () => [
    record("old", "shared", { ...lost, at: "2001-01-01T00:00:00Z" }),
    record("1", "token-c", miss),
    record("2", "shared", miss),
    record("3", "shared", lost),
    record("4", "token-c", lost),
    record("5", "token-c", { ...lost, outcome: "reverted", ref: undone }),
    record("6", "token-c", { ...lost, outcome: "merged" }),
  ];
  const host = { snapshot: planting(await open()), journal };
  const ranked = async (from, scope) => (await rankGaps(from, scope)).gaps.map((it) => [it.signal, it.owner, it.score]);

  expect(await ranked(host)).toEqual([
    ["reverted_work", "Author C", 6],
    ["finding", "Author B", 5],
    ["reverted_work", "Author A", 3],
    ["missed_queries", null, 2],
    ["rubric", "Author B", 0.7],
  ]);
  expect(await ranked(host, { developer: "TOKEN-C" })).toEqual([["reverted_work", "Author C", 6]]);
  const { needs } = await runQuery("learning_needs", { team: "data", signal: "rubric" }, host);
  expect(needs).toMatchObject([{ team: "org/data", totalEvidence: 3, example: null }]);
  // Without its finding, the procedure that scores 3 is an example.
  const clean = { snapshot: planting(await open(), { ...planted, findings: [] }) };
  expect((await runQuery("learning_needs", { signal: "rubric" }, clean)).needs[0].example.name).toBe("dbo.One");

  const pulled = { snapshot: planting(await open(PRIVATE_FILES)) };
  expect(await ranked(pulled)).toEqual([
    ["finding", "org/data", 8],
    ["reverted_work", "Till", 3],
    ["rubric", "org/data", 0.6248],
  ]);
  expect((await rankGaps(pulled)).absent.map(({ signal }) => signal)).toEqual(["missed_queries"]);
  await expect(rankGaps(pulled, { developer: "Author A" })).rejects.toThrow("pulled from a site");

  const histories = [{ ...tables.histories[0], state: "shallow" }];
  expect((await rankGaps(host)).warnings).toEqual([]);
  expect((await rankGaps({ snapshot: planting(await open(), { histories }) })).warnings).toEqual([
    expect.stringContaining("shallow"),
  ]);
  const summary = summaryOf(accountOf({ ...built, tables: { ...tables, histories } }, false), "out", []);
  expect(formatSummary(summary)).toMatch(/^Warning .*shallow/m);

  const person = /author ?[abc]\b|example\.invalid|token-c/i;
  expect(JSON.stringify(await runQuery("learning_needs", { by: "team" }, host))).not.toMatch(person);
  const data = join(outFolder, "site", "data");
  const single = readFileSync(await writeSingleFile(outFolder, digest), "utf8");
  const published = [
    ...readdirSync(data, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.endsWith(".br"))
      .map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name))]),
    ...[...single.matchAll(/data-path="([^"]+)">([^<]*)/g)].map(([, path, text]) => [
      path,
      gunzipSync(Buffer.from(text, "base64")),
    ]),
  ];
  const holding = async (pattern) =>
    (
      await Promise.all(
        published.map(async ([path, bytes]) => (pattern.test(await decoded(path, bytes)) ? [path] : [])),
      )
    ).flat();
  expect(await holding(person)).toEqual([]);
  expect(await holding(/owner: withheld/)).toEqual(["documents.parquet", `${digest}/documents.parquet`]);
}, 60_000);

test("one rule does not bury a lesser signal, and takes the places that are left", () => {
  const orphans = Array.from({ length: 20 }, (_, at) => ({ signal: "finding", subject: "orphan", score: 500 - at }));
  const weak = { signal: "rubric", subject: "complexity", score: 1 };
  expect(variedNeeds([...orphans, weak])).toEqual([...orphans.slice(0, 11), weak]);
});

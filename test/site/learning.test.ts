import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeSite } from "../../pipeline/publish/write-site.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { commit, folderOf, writeFiles } from "../support/folders.ts";
import { seriousViolations, shown, texts, visit } from "../support/site.ts";
import { run } from "../support/run-build.ts";

const tangled = (name: string) =>
  `export function ${name}(n: number) {\n${"if (n > 1) {\n".repeat(9)}n++;\n${"}\n".repeat(9)}}\n`;
const plain = (name: string) => `export function ${name}(n: number) {\nif (n > 1) n++;\n${"n--;\n".repeat(9)}}\n`;

const missed = { kind: "call", tool: "search", query: "ask Outsider Q", queryDigest: "d1", hits: 0, topScore: null };
const JOURNAL = [
  { ...missed, cached: false, error: null, snapshot: null },
  { ...missed, cached: true, error: null, snapshot: null },
  { kind: "outcome", outcome: "merged", files: ["app/a.ts"], ref: "one" },
  { kind: "outcome", outcome: "merged", files: ["app/a.ts"], ref: "two" },
  { kind: "outcome", outcome: "merged", files: ["app/a.ts"], ref: "three" },
  { kind: "outcome", outcome: "reverted", files: ["app/a.ts"], ref: "outsider-branch" },
  { kind: "bench", tokensWith: 300, tokensWithout: 1200, task: "for Outsider Q" },
].map((entry, sequence) => {
  const at = new Date(Date.now() - 3_600_000).toISOString();
  const stamp = { format: 1, id: `r${sequence}`, at, session: "s", sequence, developer: "token-dev", team: "Red" };
  return `${JSON.stringify({ ...entry, ...stamp })}\n`;
});

test("the Learning and Team pages show needs, marks and usage, and name people only when told to", async (context) => {
  const root = folderOf();
  const out = join(root, "out");
  commit(join(root, "app"), { "a.ts": tangled("one") + tangled("two") }, "Author Y");
  commit(join(root, "app"), { "b.ts": plain("three") + plain("four") }, "Author Z");
  const teams = [
    { name: "Red", members: ["Author Y"] },
    { name: "Blue", members: ["Author Z"] },
  ];
  const build = (showPeople: boolean) =>
    run(
      {
        repos: locateRepos(["app"], root),
        outFolder: out,
        cacheFolder: join(out, "cache"),
        graphOnly: false,
        workers: 1,
        config: { learning: { teams, minSamples: 2, showPeople } },
      },
      { started() {}, advanced() {}, finished() {} },
    );
  const revealed = () => {
    const data = ["learning", "team"].map((name) => readFileSync(join(out, `site/data/${name}.json`), "utf8")).join();
    return ["Author Y", "token-dev", "Outsider Q", "outsider-branch", root].filter((it) => data.includes(it));
  };
  writeFiles(out, { "state/journal/usage.jsonl": JOURNAL.join("") });
  const { digest } = await build(false);

  // A week in which the tangle was worse, nothing was reverted, and a finding recurred that is now gone.
  const trend = JSON.parse(readFileSync(join(out, "state/learning/teams.json"), "utf8"));
  const [today] = trend.snapshots;
  const gone = { key: "k", signal: "finding", subject: "layer_skip", owner: "Blue", repo: null, layer: null, score: 4 };
  const gaps = today.gaps
    .filter(({ signal }) => signal !== "reverted_work")
    .map((gap) => (gap.subject === "complexity" ? { ...gap, score: 2 } : gap));
  trend.snapshots.unshift({ ...today, date: "2020-01-06", snapshot: "aa", gaps: [...gaps, gone] });
  writeFiles(out, { "state/learning/teams.json": JSON.stringify(trend) });
  await writeSite(out, digest);
  expect(revealed()).toEqual([]);

  const { page, faults, site } = await visit(context, { out, viewport: { width: 360, height: 700 } });
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.goto(`${site}#/learning`);
  await texts(page.locator(".need h3, .need .status-mark")).toEqual(
    [
      [expect.stringMatching(/^Reverted/), "New"],
      [expect.stringMatching(/^Unreachable/), "Unchanged"],
      [expect.stringMatching(/^Unreachable/), "Unchanged"],
      ["A query that keeps missing", "Unchanged"],
      [expect.stringMatching(/^Complexity/), "Improved"],
    ].flat(),
  );
  await texts(region("Resolved").locator(".name")).toEqual(["Recurring findings: layer skip"]);
  // 3 + 2 + 2 + 2 + 2.7 * log10(3) today, and 2 + 2 + 2 + 2 + 4 then.
  await texts(region("Trend").locator("td.numeric")).toEqual(["12.0", "10.3"]);
  await texts(region("Complexity").locator(".bar-text")).toEqual(["▾ 1.50"]);
  await page.locator(".need summary").last().click();
  await texts(page.locator(".need").last().getByRole("link").locator(".name")).toEqual(
    expect.arrayContaining(["one", "two"]),
  );
  expect([await overflow(), await seriousViolations(page)]).toEqual([0, []]);
  await page.getByRole("combobox", { name: "Team" }).selectOption("Blue");
  await page.waitForURL(/team=Blue$/);
  await texts(region("Complexity").locator(".bar-text")).toEqual(["3.00"]);
  expect(await shown(page, `${site}#/learning?team=Green`)).toContain("no figures for Green");

  await page.goto(`${site}#/team?days=7`);
  await texts(page.locator(".gauges strong")).toEqual(["2", "50%", "–", "25%", "0.25"]);
  await texts(page.locator("tbody th")).toEqual(["Red"]);
  await texts(region("Actions").getByRole("heading", { level: 3 })).toEqual(["Recurring miss"]);
  expect([await overflow(), await seriousViolations(page)]).toEqual([0, []]);

  const named = await build(true);
  expect(revealed()).toEqual(["Author Y", "token-dev", "Outsider Q", "outsider-branch"]);

  writeFiles(out, { "state/synonyms/synonyms.json": "not JSON" });
  await writeSite(out, named.digest);
  await page.reload();
  expect(await shown(page, `${site}#/team`)).toContain("They could not be computed");
  expect(await shown(page, `${site}#/learning`)).toMatch(/could not be computed|Not measured/);
  expect(faults).toEqual([]);
}, 90_000);

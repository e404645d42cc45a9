import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeSite } from "../../pipeline/publish/write-site.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { STATE_FOLDER } from "../../pipeline/state/read-state.ts";
import { approveSynonym } from "../../pipeline/state/synonyms-admin.ts";
import { addSnapshot } from "../support/changed-stack.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";
import { seriousViolations, shown, texts, visit } from "../support/site.ts";
import { SMALL_STACK } from "../support/small-stack.ts";
import { run } from "../support/run-build.ts";

const SECTIONS = ["Problem", "Contract", "Restrictions", "Open threads", "Code references"];

function spec(id: string, glob: string, fields: Record<string, string> = {}, body = "") {
  const all = {
    id,
    kind: "spec",
    subproject: "db",
    title: `On ${id}`,
    owner: "team",
    status: "active",
    indexed: "true",
    last_reviewed: "2999-01-01",
    applies_to: `["${glob}"]`,
    related: "[]",
    tags: "[]",
    ...fields,
  };
  const head = Object.entries(all).map(([key, value]) => `${key}: ${value}\n`);
  return { [`docs/specs/${id}.md`]: `---\n${head.join("")}---\n${body}\n\n## ${SECTIONS.join("\n\n## ")}\n` };
}

const procedure = (name: string, table: string) => `CREATE PROCEDURE dbo.${name} AS SELECT 1 FROM dbo.${table}\nGO\n`;

const BODY =
  'See [limits](orders.md#restrictions). ![x](https://example.com/x.png) <img src="https://example.com/y.png"> [run](javascript:x)';

const FILES = {
  "src/orders/Save.sql": procedure("Save", "Stock"),
  "src/orders/Find.sql": procedure("Find", "Stock"),
  "src/tables/Audit.sql": "CREATE TABLE dbo.Audit (Id INT)\n",
  "src/tables/Stock.sql": "CREATE TABLE dbo.Stock (Id INT)\n",
  "docs/adr/0001-audit.md":
    "---\nlast_reviewed: 2999-01-01\n---\n# Keep an audit\n\nIt is kept in `src/tables/Audit.sql`.\n",
  ...spec("orders", "src/orders/**"),
  ...spec("saving", "src/orders/Save.sql", { last_reviewed: "2001-01-01", supersedes: "old" }, BODY),
  ...spec("old", "src/tables/**", { status: "superseded" }),
  ...spec("lapsed", "src/gone/**", { valid_until: "2001-01-01" }),
};

test("the Specs page shows coverage, drift, problems and documents, and other pages lead to them", async (context) => {
  const root = folderOf();
  const [repo, out] = [join(root, "db"), join(root, "output")];
  const build = (graphOnly: boolean) =>
    run(
      {
        repos: locateRepos(["db"], root),
        outFolder: out,
        cacheFolder: join(out, "cache"),
        graphOnly,
        workers: 1,
        config: {},
      },
      { started() {}, advanced() {}, finished() {} },
    );
  commit(repo, FILES);
  await build(true);
  await approveSynonym(join(out, STATE_FOLDER), { from: "inventory", to: "stock" });
  writeFiles(repo, { "src/orders/Save.sql": procedure("Save", "Stock WHERE Id = 1") });
  git(repo, "commit", "--all", "--message=Thanks to Author Z");
  const { digest } = await build(false);
  expect(readFileSync(join(out, "site/data/specs.json"), "utf8")).not.toMatch(/Author|Thanks/);
  expect(readFileSync(join(out, "site/data/synonyms.json"), "utf8")).toBe(
    '{"format":1,"synonyms":[{"from":"inventory","to":"stock"}]}',
  );

  const { page, faults, site } = await visit(context, { out });
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  const names = (name: string) => texts(region(name).locator(".name"));
  await page.goto(`${site}#/specs`);
  await texts(page.locator(".figure")).toEqual(["75%", "50%"]);
  await names("Spec wanted").toEqual(["Stock.sql"]);
  await names("Drift").toEqual(["On saving", "Save.sql", "On lapsed"]);
  await texts(region("Problems").getByRole("link")).toEqual([expect.stringContaining("src/gone/**")]);
  await region("Coverage").getByRole("link", { name: "db" }).click();
  await region("Coverage").getByRole("link", { name: "src" }).click();
  await texts(page.locator(".spec-share")).toEqual(["tables1 of 250%", "orders2 of 2100%"]);
  expect(await seriousViolations(page)).toEqual([]);

  await page.getByLabel("Status").selectOption("stale");
  await names("Documents").toEqual(["On saving"]);
  expect(page.url()).toBe(`${site}#/specs?folder=db%2Fsrc&status=stale`);
  await region("Documents").getByRole("link").click();
  await texts(page.locator(".markup p")).toEqual(['See limits. [x] <img src="https://example.com/y.png"> run']);
  await texts(page.locator(".markup a")).toEqual(["limits", "[x]"]);
  await names("Governs").toEqual(["Save.sql"]);
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole("link", { name: "limits" }).click();
  await texts(page.locator("h1, h2:focus")).toEqual(["On orders", "Restrictions"]);
  expect(await shown(page, `${site}#/specs?id=old`)).toContain("superseded by On saving");

  await page.goto(`${site}#/node?id=dbo.Save&selected=dbo.Stock`);
  await texts(page.locator(".governed-by")).toEqual([
    expect.stringMatching(/On saving stale then On orders/),
    expect.stringMatching(/^undocumented/),
  ]);
  await page.goto(`${site}#/node?id=dbo.Audit`);
  await texts(page.locator(".governed-by").first()).toEqual([
    "No spec governs it, but the decision record Keep an audit names its file.",
  ]);
  await page.getByRole("combobox", { name: "Search" }).fill("dbo.inventory");
  await texts(page.getByRole("option").locator(".name").first()).toEqual(["dbo.Stock"]);
  await page.getByRole("combobox", { name: "Search" }).fill("lapsed");
  await page.getByRole("option", { name: "On lapsed" }).click();
  await page.waitForURL(`${site}#/specs?id=lapsed`);
  await page.goto(`${site}#/ask?question=which+spec+governs+dbo.Save`);
  await texts(page.locator(".ask-sentence")).toEqual(["dbo.Save is governed by “On saving”, then by “On orders”."]);
  await page.goto(`${site}#/diff`);
  await names("Specs touched").toEqual(["On saving", "On orders"]);

  rmSync(repo, { recursive: true });
  await writeSite(out, digest);
  await page.goto("about:blank");
  await page.goto(`${site}#/specs`);
  await texts(page.locator(".figure")).toEqual(["75%", "–"]);
  await texts(page.locator(".degraded strong")).toEqual([
    "Cannot tell whether code has moved on.",
    "Not validated in full:",
  ]);
  await names("Drift").toEqual(["On lapsed"]);
  expect(faults).toEqual([]);
}, 90_000);

test("a narrow bar keeps its last sections in a menu, and an estate without specs is told how to start", async (context) => {
  const out = folderOf();
  await writeSite(out, await addSnapshot(out, SMALL_STACK));
  const { page, faults, site } = await visit(context, { out, viewport: { width: 360, height: 700 } });
  const nav = page.getByRole("navigation", { name: "Site" });
  await shown(page, `${site}#/start`);
  await nav.getByRole("button", { name: "More" }).press("ArrowUp");
  await texts(nav.locator("#site-menu a:last-child:focus")).toHaveLength(1);
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await texts(nav.locator("[aria-expanded=false]:focus")).toEqual(["More"]);

  await page.keyboard.press("Enter");
  await nav.getByRole("link", { name: "Specs" }).press("Enter");
  await texts(page.locator("main code").first()).toEqual(["throughline docs init"]);
  await texts(nav.locator("[aria-expanded=false]")).toEqual(["Specs"]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  await page.setViewportSize({ width: 1440, height: 700 });
  await texts(nav.getByRole("button")).toEqual([]);
  expect(faults).toEqual([]);
});

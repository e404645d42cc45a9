import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { foldLines } from "../../site/src/detail/fold-lines.ts";
import { highlight } from "../../site/src/detail/highlight.ts";
import { commit, folderOf, git } from "../support/folders.ts";
import { PATIENT, seriousViolations, texts, visit } from "../support/site.ts";
import { run } from "../support/run-build.ts";

const SILENT = { started() {}, advanced() {}, finished() {} };
const panelFor = (id: string, selected: string, from: string) =>
  `#/node?${new URLSearchParams({ id, view: "down", selected, from }).toString()}`;

test.for([
  ["sql", "a.sql", String.raw`SELECT N'c:\' FROM #t, [Order] -- x`, String.raw`SELECT|N'c:\'|FROM|-- x`],
  ["csharp", "a.cs", '/* a\nb */ return @"x";', '/* a|b */|return|@"x"'],
  ["typescript", "a.tsx", 'const a = <b c="d">if</b>;', "const|b| |c|d|b"],
  ["razor", "a.razor", "<p>if</p>\n@code { int a; }", "p|p|@code|int"],
  ["vue", "a.vue", "<script>\nlet a;\n</script>", "script|let|script"],
] as const)("%s is highlighted, and keeps its text", ([language, path, source, toned]) => {
  const lines = source.split("\n");
  const tokens = highlight({ language, path, firstLine: 1, lines });
  expect(tokens.map((line) => line.map(({ text }) => text).join(""))).toEqual(lines);
  expect(tokens.flatMap((line) => line.flatMap(({ text, tone }) => (tone ? text : []))).join("|")).toBe(toned);
});

test("a long declaration folds all but its head and what surrounds the evidence", () => {
  const folds = (last: number, kept: number[]) =>
    foldLines(1, last, kept).map((it) => `${it.folded ? "fold " : ""}${it.first}-${it.last}`);
  expect(folds(40, [])).toEqual(["1-40"]);
  expect(folds(100, [500])).toEqual(["1-14", "fold 15-100"]);
  expect(folds(100, [95, 20, 50, 58])).toEqual(["1-23", "fold 24-46", "47-61", "fold 62-91", "92-100"]);
});

test("the panel leads with the link that was followed, and marks the evidence in the source", async (context) => {
  const { page, faults, site } = await visit(context);
  await page.goto(site + panelFor("OrderService.Cancel", "dbo.Order_Cancel", "OrderRepository.Cancel"));
  const panel = page.getByRole("region", { name: "Details" });
  await texts(panel.locator(".hop > p, .hop .why, .hop .marked")).toEqual([
    "OrderRepository.Cancel executes dbo.Order_Cancel",
    "exact Run with Dapper.",
    expect.stringContaining('public Task Cancel(int id) => Db.Execute(Procedure("Cancel"), new { Id = id });'),
    "Through Database.Execute",
  ]);
  await expect
    .poll(() => panel.locator(".declaration .linked").evaluateAll((all) => all.map((it) => it.dataset.line)), PATIENT)
    .toEqual(["8", "16", "17", "20", "22"]);
  await texts(panel.locator('.declaration [data-line="8"] [data-tone]')).toEqual(["UPDATE"]);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await seriousViolations(page)).toEqual([]);
  }

  // The steps between were hidden in the walk.
  await page.goto(site + panelFor("OrderRepository.Cancel", "dbo.StockMovement", "OrderRepository.Cancel"));
  await texts(panel.locator(".hop > p")).toEqual([
    "OrderRepository.Cancel executes dbo.Order_Cancel",
    "dbo.Order_Cancel writes dbo.StockMovement",
  ]);
  await panel.getByRole("link", { name: "Close the details" }).click();
  await panel.waitFor({ state: "detached" });
  expect(faults).toEqual([]);
});

test("without source text, the panel says so and links to the forge, which changes no digest", async (context) => {
  const root = folderOf();
  const head = commit(join(root, "all"), {
    "db/Sale.sql": "CREATE TABLE dbo.Sale (Id int);",
    "db/Sale Read.sql": "\nCREATE PROCEDURE dbo.Sale_Read AS\nSELECT Id FROM dbo.Sale;\nEXEC dbo.Gone;",
  });
  const [outFolder, repos] = [join(root, "out"), locateRepos(["all/db"], root)];
  const request = { repos, outFolder, cacheFolder: join(root, "cache"), graphOnly: false, workers: 1 };
  const { digest } = await run({ ...request, config: { storeSource: false } }, SILENT);
  git(join(root, "all"), "remote", "add", "fork", "https://github.com/other/all.git");
  git(join(root, "all"), "remote", "add", "origin", "https://user:hunter2@git.example.com/shop/all.git");
  const forges = [{ host: "git.example.com", kind: "gitlab" as const }];
  expect((await run({ ...request, config: { storeSource: false, forges } }, SILENT)).digest).toBe(digest);
  expect(readFileSync(join(outFolder, "latest.json"), "utf8")).not.toContain("hunter2");

  const { page, faults, site } = await visit(context, { out: outFolder });
  await page.goto(site + panelFor("dbo.Sale_Read", "dbo.Sale_Read", "gone since"));
  const panel = page.getByRole("region", { name: "Details" });
  await texts(panel.locator(".declaration .empty")).toEqual(["Source text was left out of this snapshot."]);
  await texts(panel.locator("summary")).toEqual(["Source ", "Gaps 1", "Findings 2", "Used by 0", "Uses 1", "Similar"]);
  await expect
    .poll(() => panel.getByRole("link", { name: "on GitLab" }).evaluateAll((all) => all.map((it) => it.href)), PATIENT)
    .toEqual([2, 3].map((line) => `https://git.example.com/shop/all/-/blob/${head}/db/Sale%20Read.sql#L${line}`));
  expect(faults).toEqual([]);
});

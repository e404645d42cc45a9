import { expect, test } from "vitest";
import { writeSite } from "../../pipeline/publish/write-site.ts";
import { readLatest } from "../../pipeline/publish/read-latest.ts";
import { layout } from "../../pipeline/stages/layout/layout.ts";
import { encodeMap } from "../../pipeline/stages/write/map/encode-map.ts";
import { encodeSearch } from "../../pipeline/stages/write/search/encode-search.ts";
import { TABLES } from "../../schemas/tables.ts";
import { generateEstate } from "../../scripts/bench/estate/generate-estate.ts";
import { whyNoBrowser } from "../support/browser.ts";
import { publishTables } from "../support/publish-estate.ts";
import { texts, visit } from "../support/site.ts";

test("large viewer", async (context) => {
  context.skip(whyNoBrowser !== undefined, whyNoBrowser);
  const graph = generateEstate(45_000, 1);
  const empty = Object.fromEntries(Object.keys(TABLES).map((name) => [name, []]));
  const tables = { ...empty, ...graph, ...(await layout(graph, 1)) };
  expect(tables.positions.length).toBeGreaterThanOrEqual(45_000);
  const binaries = new Map([...encodeMap(tables), ...encodeSearch(tables)]);
  const out = await publishTables(tables, [{ name: "layout", status: "ok" }], binaries);
  await writeSite(out, (await readLatest(out))!.digest);

  const { page, faults, site } = await visit(context, { out, reducedMotion: "reduce" });
  await page.goto(`${site}#/map`);
  await page.locator(".canvas[aria-busy=false] .sigma-nodes").waitFor();
  const { name } = graph.symbols.findLast(({ kind }) => kind === "procedure")!;
  await page.keyboard.press("/");
  await page.keyboard.insertText(name);
  await page.keyboard.press("Enter");
  await texts(page.getByRole("region", { name: "Selection" }).getByRole("heading", { level: 2 })).toEqual([name]);
  await page.waitForURL(/at=/);

  const flownTo = page.url();
  await page.mouse.move(640, 400);
  await page.mouse.wheel(0, 600);
  await page.waitForURL((url) => url.href !== flownTo);
  expect(faults).toEqual([]);
});

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Browser, BrowserContextOptions, Locator } from "playwright-core";
import { beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { startStaticServer } from "../../pipeline/cli/static-server.ts";
import { launchBrowser, whyNoBrowser } from "../support/browser.ts";

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

let browser: Browser;
let site: string;

beforeAll(async () => {
  if (whyNoBrowser) return undefined;
  browser = await launchBrowser();
  const out = mkdtempSync(join(tmpdir(), "throughline-site-"));
  const repos = ["web", "api", "database"].map((repo) => inProject(`examples/shop/${repo}`));
  await promisify(execFile)(process.execPath, [inProject("pipeline/cli/bin.ts"), "build", ...repos, "--out", out]);
  // Serving the folder above the site puts it under a sub-path.
  const { server, url } = await startStaticServer(out, 0);
  site = `${url}site/`;
  return async () => {
    await browser.close();
    server.close();
    rmSync(out, { recursive: true });
  };
});

beforeEach(({ skip }) => skip(whyNoBrowser !== undefined, whyNoBrowser));

/** `faults` gathers errors, and requests that leave the site's folder. */
async function newPage(options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  context.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
  return { page, faults };
}

const PATIENT = { timeout: 30_000 };

function texts(locator: Locator) {
  return expect.poll(() => locator.allTextContents(), PATIENT);
}

function labels(locator: Locator) {
  return expect.poll(() => locator.evaluateAll((cards) => cards.map((card) => card.ariaLabel)), PATIENT);
}

test("from the overview, a screen leads to its table, and the table back to its neighbours and screens", async () => {
  const { page, faults } = await newPage();
  const lane = (name: string) => labels(page.locator(`[data-placed-in=${name}]`));
  await page.goto(site);
  await texts(page.getByRole("heading", { level: 1 })).toEqual(["api, database, web"]);
  await texts(page.getByRole("region", { name: "How they connect" }).locator("strong")).toEqual(
    expect.arrayContaining(["web", "api", "database"]),
  );

  await page.getByRole("region", { name: "Screens" }).getByRole("link", { name: "account" }).click();
  await lane("screen").toEqual(["/account", "AccountPage", "getCustomer", "updateCustomer"]);
  await lane("api").toEqual(["GET /api/customers/{id}", "PUT /api/customers/{id}"]);
  await lane("code").toEqual([
    "CustomersController.Get",
    "CustomerRepository.GetById",
    "CustomersController.Update",
    "CustomerRepository.Update",
  ]);
  await lane("sql").toEqual(["dbo.Customer_ReadById", "dbo.Customer_Update"]);
  await lane("table").toEqual(["dbo.Customer", "dbo.Customer"]);
  await texts(page.locator("[data-placed-in=table] .tags")).toEqual(["reads", "writes"]);

  await page.getByLabel("Paths through").selectOption({ label: "updateCustomer" });
  await lane("sql").toEqual(["dbo.Customer_Update"]);
  await page.reload();
  await lane("sql").toEqual(["dbo.Customer_Update"]);

  await page.locator("[data-placed-in=table]").click();
  await labels(page.getByRole("region", { name: "Walk up" }).locator(".card")).toContain("/account");
  await page.getByRole("link", { name: "Neighbours" }).click();
  await texts(page.getByRole("region", { name: "Used by" }).getByRole("link", { name: "Customer_Update" })).toEqual([
    "dbo.Customer_Updatewritten bydatabase/Procedures/Customer_Update.sql:10",
  ]);
  expect(faults).toEqual([]);
});

test("the map draws, and its search selects by keyboard", async () => {
  const { page, faults } = await newPage({ colorScheme: "dark", reducedMotion: "reduce" });
  const selection = page.getByRole("region", { name: "Selection" });
  await page.goto(`${site}#/map`);
  await page.locator(".canvas[aria-busy=false] .sigma-nodes").waitFor();
  await texts(page.getByRole("region", { name: "Legend" }).getByRole("listitem").last()).toEqual(["Table5"]);

  await page.keyboard.press("/");
  await page.keyboard.type("order_cancel");
  await page.keyboard.press("Enter");
  await texts(selection.getByRole("heading")).toEqual(["dbo.Order_Cancel"]);
  // A selection veils the rest of the map, corners included.
  const veil = () =>
    page
      .locator(".sigma-names")
      .evaluate((canvas: HTMLCanvasElement) => canvas.getContext("2d")!.getImageData(0, 0, 1, 1).data[3]);
  await expect.poll(veil, PATIENT).toBeGreaterThan(0);

  await selection.getByRole("link", { name: "Clear the selection" }).click();
  await expect.poll(veil, PATIENT).toBe(0);
  await page.getByRole("link", { name: "By repository" }).click();
  await texts(page.getByRole("region", { name: "Legend" }).locator("li > :nth-child(2)")).toEqual([
    "api",
    "web",
    "database",
  ]);
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("heading", { name: "Ways in" }).waitFor();
  expect(faults).toEqual([]);
});

test("on a phone without WebGL all but the map works, and markup stays text", async () => {
  const { page, faults } = await newPage({ viewport: { width: 360, height: 700 } });
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(`${site}#/map`);
  await texts(page.getByRole("alert")).toEqual([expect.stringContaining("The map needs WebGL")]);

  await page.goto(`${site}#/`);
  await page.getByRole("heading", { name: "Ways in" }).waitFor();
  expect(await overflow()).toBe(0);
  await page.goto(`${site}#/node?id=AccountPage`);
  await labels(page.locator("[data-placed-in=table]")).toEqual(["dbo.Customer", "dbo.Customer"]);
  expect(await overflow()).toBe(0);

  await page.getByRole("link", { name: "Source" }).click();
  await texts(page.locator("pre")).toEqual([expect.stringContaining("<button>Save</button>")]);
  await page.goto(`${site}#/node?id=${encodeURIComponent("<b>Nothing</b>")}`);
  await texts(page.getByRole("alert")).toEqual([expect.stringContaining("<b>Nothing</b>")]);
  expect(faults).toEqual([]);
});

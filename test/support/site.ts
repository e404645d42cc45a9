import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect, inject, type TestContext } from "vitest";
import { launchBrowser, whyNoBrowser } from "./browser.ts";
import { startStaticServer } from "./static-server.ts";

type PageOptions = Pick<BrowserContextOptions, "colorScheme" | "reducedMotion" | "viewport">;

const VIEWPORT = { width: 1280, height: 800 };

// Both are shared by the test files of one process, and end with it.
let sharedWindow: Promise<BrowserContext> | undefined;
let example: Promise<string> | undefined;

/** The output folder of the example estate, built by the first process that asks. Tests only read it. */
export function exampleOut(): Promise<string> {
  return (example ??= (async () => {
    const [out, ended] = ["example", "example-ended"].map((name) => join(inject("scratchRoot"), name));
    // Only the call that makes the folder gets its path back.
    if (mkdirSync(out, { recursive: true })) await buildExample(out).finally(() => writeFileSync(ended, ""));
    while (!existsSync(ended)) await pause(100);
    return out;
  })());
}

async function buildExample(outFolder: string) {
  const { run } = await import("./run-build.ts");
  const { locateRepos } = await import("../../pipeline/sources/locate-repos.ts");
  const repos = locateRepos(["web", "api", "database"], fileURLToPath(new URL("../../examples/shop", import.meta.url)));
  await run(
    { repos, outFolder, cacheFolder: join(outFolder, "cache"), graphOnly: false, workers: 1, config: {} },
    { started() {}, advanced() {}, finished() {} },
  );
}

/** A window costs Chromium far more than a tab. Its first tab keeps it open, and the site stores nothing in it. */
async function openWindow() {
  const context = await (await launchBrowser()).newContext({ viewport: VIEWPORT });
  await context.newPage();
  return context;
}

/** A new page. `faults` gathers its errors, and requests to anything that does not start with `site`. */
export async function newPage(test: TestContext, site: string, { viewport, ...media }: PageOptions = {}) {
  test.skip(whyNoBrowser !== undefined, whyNoBrowser);
  const page = await (await (sharedWindow ??= openWindow())).newPage();
  test.onTestFinished(() => page.close());
  if (viewport) await page.setViewportSize(viewport);
  await page.emulateMedia(media);
  const faults: string[] = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => request.url().startsWith(site) || request.url().startsWith("blob:") || faults.push(request.url()),
  );
  return { page, faults, site };
}

/** A new page for the site in `out`, by default the example's, served under a sub-path until the test ends. */
export async function visit(test: TestContext, { out, ...options }: PageOptions & { out?: string } = {}) {
  test.skip(whyNoBrowser !== undefined, whyNoBrowser);
  const { server, url } = await startStaticServer(out ?? (await exampleOut()), 0);
  test.onTestFinished(() => void server.close());
  return newPage(test, `${url}site/`, options);
}

/** Opens a view, and gives its text once it waits for nothing. */
export async function shown(page: Page, url: string) {
  await page.goto(url);
  // A view can begin to wait a frame after its address has changed.
  for (let round = 0; round < 2; round++) {
    await page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 40)))");
    await page.locator(".waiting, [aria-busy=true], #unstarted").first().waitFor({ state: "detached" });
  }
  return page.locator("main").innerText();
}

/** What axe calls serious or critical on the page as it stands. Rules that can only find less are not run. */
export async function seriousViolations(page: Page): Promise<string[]> {
  if (!(await page.evaluate(`"axe" in window`))) {
    // Playwright's own evaluation would copy the source several times.
    const session = await page.context().newCDPSession(page);
    const expression = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
    await session.send("Runtime.evaluate", { expression });
  }
  return page.evaluate(`(async () => {
    const slight = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
    const rules = Object.fromEntries(slight.map(({ id }) => [id, { enabled: false }]));
    const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false, selectors: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ": " + html));
  })()`);
}

export const PATIENT = { timeout: 30_000 };

export function texts(locator: Locator) {
  return expect.poll(() => locator.allTextContents(), PATIENT);
}

/** The names of a walk's cards. */
export function labels(locator: Locator) {
  return expect.poll(() => locator.evaluateAll((cards) => cards.map((card) => card.dataset.name)), PATIENT);
}

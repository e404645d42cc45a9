import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { formatSummary } from "../pipeline/cli/format-summary.ts";
import { accountOf, summaryOf } from "../pipeline/cli/summarise-build.ts";
import { locateRepos } from "../pipeline/sources/locate-repos.ts";
import { enrich } from "../pipeline/stages/enrich/enrich.ts";
import { startMerge } from "../pipeline/stages/merge/merge.ts";
import { reachability } from "../pipeline/stages/reachability/reachability.ts";
import { folderOf } from "./support/folders.ts";
import { run } from "./support/run-build.ts";

// Test files share their modules, and a run.ts that another file loaded would keep the real stages.
vi.hoisted(() => vi.resetModules());

// No input makes a sound stage fail, so the failures are injected.
vi.mock("../pipeline/stages/enrich/enrich.ts", { spy: true });
vi.mock("../pipeline/stages/merge/merge.ts", { spy: true });
vi.mock("../pipeline/stages/reachability/reachability.ts", { spy: true });

const SILENT = { started() {}, advanced() {}, finished() {} };
const fail = () => {
  throw new Error("out of order");
};

test("a failed plugin or later stage degrades the snapshot, and a failed merge publishes nothing", async () => {
  const root = folderOf({ "db/Order.sql": "CREATE TABLE dbo.Sale (Id int);" });
  const outFolder = join(root, "out");
  const repos = locateRepos(["db"], root);
  const request = { repos, config: {}, outFolder, cacheFolder: join(root, "cache"), graphOnly: true, workers: 1 };
  const readJson = (path) => JSON.parse(readFileSync(join(outFolder, path), "utf8"));

  const real = await vi.importActual("../pipeline/stages/enrich/enrich.ts");
  vi.mocked(enrich).mockImplementationOnce((...args) => ({ ...real.enrich(...args), failures: ["a plugin broke"] }));
  vi.mocked(reachability).mockImplementationOnce(fail);
  const result = await run(request, SILENT);
  expect(readJson(`snapshots/${result.digest}/manifest.json`).stages.slice(1, 4)).toEqual([
    { name: "merge", status: "ok" },
    { name: "enrich", status: "degraded", message: "a plugin broke" },
    { name: "reachability", status: "failed", message: "out of order" },
  ]);
  expect(formatSummary(summaryOf(accountOf(result, true), "out", []))).toMatch(
    /DEGRADED[^]*a plugin broke[^]*out of order/,
  );

  vi.mocked(startMerge).mockImplementationOnce(fail);
  await expect(run(request, SILENT)).rejects.toThrow("out of order");
  expect(readJson("latest.json").digest).toBe(result.digest);
});

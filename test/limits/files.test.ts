import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openHost } from "../../pipeline/host/open-host.ts";
import { estateOfCheckouts, openCheckout } from "../../pipeline/sources/read-estate.ts";
import { readBaseline } from "../../pipeline/sources/read-baseline.ts";
import { readConfig } from "../../pipeline/sources/read-config.ts";
import { BASELINE_FILE } from "../../schemas/baseline.ts";
import { estateOf } from "../support/estate.ts";
import { commit, folderOf, writeFiles } from "../support/folders.ts";
import { runCapped } from "../support/run-capped.ts";
import { OVERSIZED } from "./oversized.ts";

const hasPipes = process.platform !== "win32";

test("past each limit a build says so, and goes on with the rest, in a small heap", async () => {
  const imports = [{ repo: "imports", kind: "openapi", path: "api/*" }];
  const root = folderOf({ "throughline.json": JSON.stringify({ repos: Object.keys(OVERSIZED), imports }) });
  for (const [repo, files] of Object.entries(OVERSIZED)) writeFiles(join(root, repo), files);
  const { status, stderr } = runCapped(root, ["build", "--workers", "1"]);
  expect(status, stderr).toBe(0);

  const { snapshot, sql } = await openHost(join(root, "output"));
  const lines = async (select: string) => (await sql(select, 0, 99)).rows.map((row) => Object.values(row).join(" "));
  expect(snapshot.manifest.stages.filter((it) => it.status !== "ok").map(({ name }) => name)).toEqual(["imports"]);
  expect(await lines("SELECT DISTINCT repo, path[:24], code FROM diagnostics ORDER BY ALL")).toEqual([
    "csharp Chain.cs too_deep",
    "csharp Conditions.cs extractor_failed",
    "csharp Deep.cs too_deep",
    "csharp Deep.razor extractor_failed",
    "csharp Generic.cs syntax_error",
    "documents docs/specs/aliases.md bad_frontmatter",
    "documents docs/specs/lists.md too_deep",
    "documents docs/specs/quotes.md too_deep",
    "documents docs/specs/yaml.md bad_frontmatter",
    `folders ${"a/".repeat(12)} too_deep`,
    "json .island-slices.json bad_slices_file",
    "json appsettings.json too_deep",
    "json package.json too_deep",
    "scripts Deep.vue extractor_failed",
    "scripts calls.ts extractor_failed",
    "scripts chain.ts extractor_failed",
    "scripts choices.ts extractor_failed",
    "scripts deep.ts extractor_failed",
    "size Large.cs file_too_large",
    "size docs/specs/large.md not_read",
    "size large.sql file_too_large",
    "xml deep/Deep.csproj too_deep",
    "xml deep/Deep.sqlproj syntax_error",
    "xml doubling/Doubling.csproj too_deep",
  ]);
  expect(await lines("SELECT name, outcome FROM imports ORDER BY ALL")).toEqual([
    "api/deep.json dropped",
    "api/deep.yaml dropped",
  ]);
  const kept = ["Deep", "Deeper", "Kept", "Within.Kept", "within"];
  expect(
    await lines(
      `SELECT name FROM symbols WHERE (kind <> 'class' OR repo = 'xml') AND name IN ('${kept.join("', '")}') ORDER BY 1`,
    ),
  ).toEqual(kept);
  // Text that outgrows its limit is a gap where it is used.
  expect(
    await lines(
      "SELECT DISTINCT s.name FROM gaps g JOIN symbols s USING (symbol) WHERE s.repo = 'templates' AND g.kind <> 'use' ORDER BY 1",
    ),
  ).toEqual(["Grow.Swap", "branch", "double", "join", "repeat", "swap"]);
});

test("no link or pipe is read, on disk or in a commit", async (context) => {
  context.skip(!hasPipes, "Windows has no named pipes among files.");
  const root = folderOf({
    "outside/Secret.cs": "class Secret {}",
    "outside/secret.md": "---\nkind: spec\n---\n# Secret",
    "outside/secret.yaml": "openapi: 3.0.0",
    "outside/list": "*",
    "app/docs/specs/own.md": "# Own",
    "app/Own.cs": "class Own {}",
  });
  const app = join(root, "app");
  const links = {
    loop: ".",
    "Self.cs": "Self.cs",
    away: "../outside",
    "Linked.cs": "../outside/Secret.cs",
    "docs/specs/linked.md": "../../../outside/secret.md",
    "docs/state": "../../outside",
    "linked.yaml": "../outside/secret.yaml",
    ".gitignore": "../outside/list",
    CODEOWNERS: "../outside/list",
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(app, path));
  const head = commit(app);
  execFileSync("mkfifo", ["Pipe.cs", "pipe.yaml", "docs/specs/pipe.md", "tsconfig.json", ".gitmodules"], { cwd: app });

  const imports = ["*.yaml", "away/*.yaml", "loop/**/*.json"].map((path) => ({ kind: "openapi" as const, path }));
  const request = { config: { imports }, outFolder: join(root, "out"), cacheFolder: join(root, "out") };
  for (const at of [undefined, head]) {
    const estate = estateOfCheckouts([await openCheckout({ name: "app", folder: app }, at)], request);
    expect(estate.files.map(({ path }) => path)).toEqual(["Own.cs"]);
    expect(estate.corpus?.documents.map(({ path }) => path)).toEqual(["docs/specs/own.md"]);
    expect([estate.imports, estate.repos[0].codeowners]).toEqual([[], undefined]);
    expect(estate.missingImports?.map(({ name, cause }) => `${name}: ${cause}`)).toEqual([
      "away/*.yaml: No such file.",
      "linked.yaml: It is not a plain file inside the repository.",
      "loop/tsconfig.json: It is not a plain file inside the repository.",
      "pipe.yaml: It is not a plain file inside the repository.",
    ]);
  }

  execFileSync("mkfifo", ["throughline.json"], { cwd: app });
  expect(runCapped(app, ["build"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is not a plain file"),
  });
  symlinkSync("../outside/list", join(app, BASELINE_FILE));
  expect(() => readBaseline(app)).toThrow("is a link that leads out of its repository");
});

test("settings past a limit are refused by name", async () => {
  const large = " ".repeat(5 * 2 ** 20 + 1);
  const root = folderOf({ "large.json": large, "deep.json": "[}".repeat(201), "app/.gitignore": large });
  expect(() => readConfig(join(root, "large.json"))).toThrow("large.json is larger than 5 MB");
  expect(() => readConfig(join(root, "deep.json"))).toThrow("deep.json is nested more than 200 levels deep");
  expect(() => estateOf({}, { exclude: ["*a*a*a*a*b"] })).toThrow("has too many stars");
  const checkout = await openCheckout({ name: "app", folder: join(root, "app") });
  expect(() => estateOfCheckouts([checkout], { config: {}, outFolder: root, cacheFolder: root })).toThrow(
    ".gitignore is larger than 5 MB",
  );
});

import { appendFileSync, cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gatherRepos } from "../../pipeline/diff/gather-repos.ts";
import { openSide } from "../../pipeline/diff/open-side.ts";
import { compareSnapshots } from "../../pipeline/query/diff/compare-snapshots.ts";
import { runDiff } from "../../pipeline/run-diff.ts";
import { spec } from "../docs/loops/dated-repo.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";
import { SMALL_STACK } from "../support/small-stack.ts";
import { run } from "../support/run-build.ts";

const SILENT = { started() {}, advanced() {}, finished() {} };
const [CODE, SCRIPT] = [SMALL_STACK["api/Shop.cs"], SMALL_STACK["db/schema.sql"]];

test("a diff analyses only a side that is new, and its report is that of a cold one", async () => {
  const root = folderOf();
  const at = (path: string) => join(root, path);
  commit(at("shop"), {
    "api/Api.csproj": SMALL_STACK["api/Api.csproj"],
    "api/Shop.cs": CODE,
    "db/schema.sql": SCRIPT,
    "docs/specs/store.md": spec("store", "api/**", "2025-01-01"),
  });
  const gathered = await gatherRepos([at("shop")], [], { home: root, cwd: root });
  const common = (out: string, cache: string) => ({
    config: {},
    workers: 1,
    outFolder: at(out),
    cacheFolder: at(cache),
  });
  const build = (out: string, cache: string, graphOnly: boolean) =>
    run({ ...common(out, cache), repos: gathered.repos, graphOnly }, SILENT);
  const diff = async (out: string, cache: string) => {
    const steps: string[] = [];
    const request = { ...gathered, ...common(out, cache), baseRef: "HEAD", settingsFiles: [], companions: new Map() };
    const report = await runDiff(request, { ...SILENT, started: (step) => void steps.push(step) });
    return { analysed: steps.flatMap((it) => /^(\w+) enrich/.exec(it)?.[1] ?? []), report: JSON.stringify(report) };
  };
  const forgetGraphs = () => rmSync(at("cache/graphs"), { recursive: true });

  await build("built", "cache", false);
  cpSync(at("cache"), at("restored"), { recursive: true });
  // The base is known by its contents, though another commit was built.
  commit(at("shop"));
  writeFiles(at("shop"), {
    "api/Shop.cs": CODE.replace("Forgotten()", "Forgotten(int count)"),
    "web/login.ts": 'export function login(password: "hunter2222") {}',
    "db/schema.sql": SCRIPT.replace("VALUES (1)", "VALUES (2)").replace("User_Read", "User_Get"),
  });
  // Git's index now denies the edit, and must not be believed.
  git(at("shop"), "update-index", "--assume-unchanged", "db/schema.sql");

  forgetGraphs();
  const { analysed, report } = await diff("none", "cache");
  expect(analysed).toEqual(["base", "head"]);
  expect(report).toContain("**********");
  expect(report).not.toContain("hunter2222");
  expect(await diff("none", "cache")).toEqual({ analysed: [], report });
  expect(await diff("none", "restored")).toEqual({ analysed: ["head"], report });
  for (const name of readdirSync(at("cache/graphs"))) appendFileSync(at(`cache/graphs/${name}`), "x");
  expect(await diff("built", "cache")).toEqual({ analysed: ["head"], report });

  await build("after", "cache", true);
  const written = await compareSnapshots(await openSide(at("built"), ""), await openSide(at("after"), ""));
  const { base, head, specs, ...rest } = JSON.parse(report);
  expect({ ...written, base, head, specs }).toEqual({ ...rest, base, head, specs });
  expect(rest.brokenContracts.map(({ name }) => name)).toEqual(["dbo.User_Read"]);
  expect(specs.touched.map(({ corpusId }) => corpusId)).toEqual(["store"]);
});

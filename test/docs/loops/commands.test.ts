import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installHook, locateHook } from "../../../pipeline/docs/init/install-hook.ts";
import { BIN } from "../../support/compiled.ts";
import { git, writeFiles } from "../../support/folders.ts";
import { publishEstate } from "../../support/publish-estate.ts";
import { commitAt, emptyRepo, spec } from "./dated-repo.ts";

const docs = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [BIN, "docs", ...args], { cwd, encoding: "utf8" });

test("the hook sees what each form of commit takes, and neither stops it nor adds to it", async () => {
  const folder = emptyRepo();
  installHook(await locateHook(folder), [process.execPath, BIN]);
  const commit = (...args: string[]) => {
    const { status, stderr } = spawnSync("git", ["commit", "--message=Change", ...args], {
      cwd: folder,
      encoding: "utf8",
    });
    return [status, ...(stderr.match(/src\/\S+/g) ?? [])];
  };
  const edit = (text: string) => writeFiles(folder, { "src/a.ts": text, "src/b.ts": text, "src/kept.ts": text });
  edit("1");
  writeFiles(folder, { "docs/specs/kept.md": spec("kept", "src/kept.ts", "2025-01-01") });
  git(folder, "add", ".");
  expect(commit()).toEqual([0, "src/a.ts", "src/b.ts"]);
  edit("2");
  expect(commit("src/b.ts")).toEqual([0, "src/b.ts"]);
  expect(commit("--all")).toEqual([0, "src/a.ts"]);
  expect(git(folder, "status", "--porcelain", "--ignored")).toBe("");
});

test("both loops only warn unless asked to gate, and a snapshot ranks the backlog", async () => {
  const files = {
    "src/a-leaf.sql": "CREATE PROCEDURE dbo.Leaf AS EXEC dbo.Core",
    "src/core.sql": "CREATE PROCEDURE dbo.Core AS SELECT 1",
    "src/kept.sql": "CREATE PROCEDURE dbo.Kept AS EXEC dbo.Core",
  };
  const out = await publishEstate(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`db/${path}`, text])),
  );
  const origin = emptyRepo();
  commitAt(origin, "2025-01-01", "start", { "docs/specs/kept.md": spec("kept", "src/kept.sql", "2025-01-01") });
  commitAt(origin, "2025-02-01", "Add procedures", { ...files, "src/z.py": "" });
  git(origin, "clone", ".", "db");
  const folder = join(origin, "db");

  const coverage = docs(folder, "coverage", "--range", "HEAD~1..", "--out", out, "--gate");
  expect([coverage.status, coverage.stderr]).toEqual([1, "Failed by --gate: 3.\n"]);
  expect(coverage.stdout).toBe(`No spec governs 3 of 4 changed source files:
  src/a-leaf.sql (added)
  src/core.sql (added)
  src/z.py (added)

Spec wanted (3)
  1 edit  2 dependents  src/core.sql
  1 edit  0 dependents  src/a-leaf.sql
  1 edit                src/z.py
`);

  const warned = docs(folder, "drift", "--json");
  expect([warned.status, JSON.parse(warned.stdout)]).toMatchObject([0, { stale: [{ id: "kept" }], unknown: [] }]);
  const gated = docs(folder, "drift", "--gate");
  expect([gated.status, gated.stdout]).toEqual([
    1,
    `1 document: 1 stale.

kept  docs/specs/kept.md
  1 governed file changed after its review of 2025-01-01.
    src/kept.sql (added)
    ${git(folder, "rev-parse", "HEAD").slice(0, 10)} 2025-02-01 Add procedures
`,
  ]);
});

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { restoreState, saveState } from "../../pipeline/ci/state-branch.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";

function originOf() {
  const origin = folderOf();
  commit(origin, { "code.ts": "export {};\n", ".gitignore": "*.jsonl\n" });
  return origin;
}

function runner(origin, branch = "state") {
  const checkout = folderOf();
  git(checkout, "clone", origin, ".");
  return { checkout, branch, folder: join(checkout, "output/state"), pushFix: "Allow it." };
}

describe("the state branch", () => {
  it("carries the folder from one runner to the next, and touches neither checkout nor code", async () => {
    const origin = originOf();
    const first = runner(origin);
    expect(await restoreState(first)).toBeUndefined();
    writeFiles(first.folder, { "trend.jsonl": "1\r\n", "old/gone.json": "{}" });
    await saveState(first, undefined);

    const second = runner(origin);
    const parent = await restoreState(second);
    expect(readdirSync(second.folder).toSorted()).toEqual([".throughline-branch", "old", "trend.jsonl"]);
    expect(readFileSync(join(second.folder, "trend.jsonl"), "utf8")).toBe("1\r\n");
    await saveState(second, parent);
    expect(git(origin, "rev-parse", "state")).toBe(parent);
    rmSync(join(second.folder, "old"), { recursive: true });
    await saveState(second, parent);

    expect(git(origin, "ls-tree", "-r", "--name-only", "state")).toBe(".throughline-branch\ntrend.jsonl");
    expect(git(origin, "rev-list", "--count", "state")).toBe("2");
    expect(git(second.checkout, "status", "--short", "--branch")).toBe("## main...origin/main\n?? output/");
  });

  it("does not overwrite what another run pushed meanwhile", async () => {
    const origin = originOf();
    const [first, second] = [runner(origin), runner(origin)];
    writeFiles(first.folder, { run: "first" });
    writeFiles(second.folder, { run: "second" });
    await saveState(first, undefined);
    await expect(saveState(second, undefined)).rejects.toThrow("git push failed for the state branch state");
    expect(git(origin, "show", "state:run")).toBe("first");
  });

  it("refuses a branch of code, a bad name, and an origin that cannot be reached", async () => {
    const origin = originOf();
    await expect(restoreState(runner(origin, "main"))).rejects.toThrow("The branch main is not throughline's.");
    await expect(restoreState(runner(origin, "a:b"))).rejects.toThrow('"a:b" is not a branch name.');
    const cutOff = runner(origin);
    git(cutOff.checkout, "remote", "set-url", "origin", join(origin, "missing"));
    await expect(restoreState(cutOff)).rejects.toThrow("git ls-remote failed");
  });
});

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { restoreState, saveState } from "../../pipeline/ci/state-branch.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";

const PRIVATE = { "tokens/tokens.json": "ours", "audit/calls.jsonl": "ours", "journal.jsonl": "ours" };

function originOf() {
  const origin = folderOf();
  commit(origin, { "code.ts": "export {};\n", ".gitignore": "*.json\n" });
  return origin;
}

function runner(origin, branch = "state") {
  const checkout = folderOf();
  git(checkout, "clone", origin, ".");
  return { checkout, branch, folder: join(checkout, "output/state"), pushFix: "Allow it." };
}

describe("the state branch", () => {
  it("carries the trend and no private file from one runner to the next, and touches neither checkout nor code", async () => {
    const origin = originOf();
    const first = runner(origin);
    expect(await restoreState(first)).toBeUndefined();
    writeFiles(first.folder, { "trend.json": "1\r\n", "fetches.json": "{}", ...PRIVATE });
    await saveState(first, undefined);

    const second = runner(origin);
    const parent = await restoreState(second);
    expect(readdirSync(second.folder).toSorted()).toEqual([".throughline-branch", "fetches.json", "trend.json"]);
    expect(readFileSync(join(second.folder, "trend.json"), "utf8")).toBe("1\r\n");
    await saveState(second, parent);
    expect(git(origin, "rev-parse", "state")).toBe(parent);
    rmSync(join(second.folder, "fetches.json"));
    await saveState(second, parent);

    expect(git(origin, "ls-tree", "-r", "--name-only", "state")).toBe(".throughline-branch\ntrend.json");
    expect(git(origin, "rev-list", "--count", "state")).toBe("2");
    expect(git(second.checkout, "status", "--short", "--branch")).toBe("## main...origin/main\n?? output/");
  });

  it("never takes tokens or records from the branch, and leaves there what it does not know", async () => {
    const origin = folderOf();
    commit(origin, { ".throughline-branch": "1\n", "tokens/tokens.json": "theirs", "later.json": "{}" });
    git(origin, "branch", "state");
    const state = runner(origin);
    writeFiles(state.folder, { ...PRIVATE, "trend.json": "1" });
    await saveState(state, await restoreState(state));
    expect(readFileSync(join(state.folder, "tokens/tokens.json"), "utf8")).toBe("ours");
    expect(git(origin, "diff", "--name-status", "main", "state")).toBe("A\ttrend.json");
  });

  it("brings the synonyms that a person pushed to the branch, and keeps them there", async () => {
    const origin = folderOf();
    commit(origin, { ".throughline-branch": "1\n", "synonyms/synonyms.json": "approved" });
    git(origin, "branch", "state");
    const state = runner(origin);
    writeFiles(state.folder, { "trend.json": "1" });
    await saveState(state, await restoreState(state));
    expect(readFileSync(join(state.folder, "synonyms/synonyms.json"), "utf8")).toBe("approved");
    expect(git(origin, "diff", "--name-status", "main", "state")).toBe("A\ttrend.json");
  });

  it("does not overwrite what another run pushed meanwhile", async () => {
    const origin = originOf();
    const [first, second] = [runner(origin), runner(origin)];
    writeFiles(first.folder, { "trend.json": "first" });
    writeFiles(second.folder, { "trend.json": "second" });
    await saveState(first, undefined);
    await expect(saveState(second, undefined)).rejects.toThrow("git push failed for the state branch state");
    expect(git(origin, "show", "state:trend.json")).toBe("first");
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

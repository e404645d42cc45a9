import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { configFromBase } from "../../pipeline/ci/config-from-base.ts";
import { BASELINE_FILE } from "../../schemas/baseline.ts";
import { commit, folderOf } from "../support/folders.ts";

async function settingsOf(before, after, given) {
  const [checkout, scratch] = [folderOf(), folderOf()];
  const base = commit(checkout, before);
  commit(checkout, after);
  const settings = await configFromBase(checkout, base, given, scratch);
  return { ...settings, checkout, scratch, config: JSON.parse(readFileSync(settings.file, "utf8")) };
}

describe("a pull request's settings", () => {
  it("are the base branch's, with its baseline beside them", async () => {
    const { config, scratch, note } = await settingsOf(
      { "throughline.json": '{ "exclude": ["old"] } // why', [BASELINE_FILE]: "of the base" },
      { [BASELINE_FILE]: "of the change" },
    );
    expect(config).toEqual({ exclude: ["old"] });
    expect(readFileSync(join(scratch, BASELINE_FILE), "utf8")).toBe("of the base");
    expect(note).toContain("those of the base branch");
  });

  it("are empty for the change that adds the first configuration", async () => {
    const { config, dirs, checkout } = await settingsOf({}, { "estate.json": '{ "exclude": ["*"] }' }, "estate.json");
    expect([config, dirs]).toEqual([{}, [checkout]]);
  });

  it("may come from a file outside the checkout", async () => {
    const shared = join(folderOf({ "estate.json": "{}" }), "estate.json");
    const { file, note } = await settingsOf({}, { "throughline.json": "{}" }, shared);
    expect([file, note]).toEqual([shared, undefined]);
  });

  it("are named by their place on the base branch when they are wrong", async () => {
    await expect(settingsOf({ "throughline.json": "{\n  nonsense" }, {})).rejects.toThrow(
      /^throughline.json on the base branch:2: not valid JSON/,
    );
  });
});

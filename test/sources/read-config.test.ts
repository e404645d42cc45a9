import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../../pipeline/sources/read-config.ts";
import { Config } from "../../schemas/config.ts";
import { generatedFiles } from "../../scripts/generated-files.ts";
import { folderOf } from "../support/folders.ts";

const read = (content) => readConfig(join(folderOf({ "c.json": content }), "c.json"));
const projectFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("comments, trailing commas and UTF-16 are accepted", () => {
  const text = '\uFEFF{ // ours\r\n "repos": ["web", { "url": "file:///x", },], /* no text */ "storeSource": false, }';
  expect(read(Buffer.from(text, "utf16le"))).toEqual({ repos: ["web", { url: "file:///x" }], storeSource: false });
});

test.each([
  ['{\n"exlude": []}', 'c.json:2: unknown key "exlude".', 'Did you mean "exclude"?'],
  ['{"repos": [\n\n{"foldr": "a"}]}', 'c.json:3: unknown key "repos[0].foldr".', 'Did you mean "folder"?'],
  ['{"databases": [{"name": "a", "schema": "b"}]}', 'unknown key "databases[0].schema"', "defaultSchema"],
  ['{"repos": [{"name": "a"}]}', '"repos[0]": needs either "folder" or "url"', "docs/configuration.md"],
  ['{"exclude": "a"}', '"exclude": expected array, received string', "docs/configuration.md"],
  ["[]", "the file: expected object", "docs/configuration.md"],
  ['{\n"exclude": []\n"test": []}', "c.json:3: not valid JSON (comma expected)", "Correct that line"],
  ['{"version": 2, "future": true}', "is in format 2", "Upgrade"],
])("%j gets a cause and a fix", (text, cause, fix) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({ message: expect.stringContaining(cause), fix: expect.stringContaining(fix) }),
  );
});

test("the JSON Schema and the table reference are up to date (npm run generate)", async () => {
  for (const [path, text] of await generatedFiles()) expect(projectFile(path)).toBe(text);
});

test("the reference describes every key, and its examples are valid", () => {
  const page = projectFile("docs/configuration.md");
  expect(Object.keys(Config.shape).filter((key) => !page.includes(`| \`${key}\``))).toEqual([]);
  const examples = [...page.matchAll(/```jsonc?\n([^`]*)```/g)].map((match) => read(match[1]));
  expect(examples.length).toBeGreaterThan(0);
});

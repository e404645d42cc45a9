import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { writeSite } from "../../pipeline/publish/write-site.ts";
import { folderOf } from "../support/folders.ts";

function contents(root: string) {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(root, path).replaceAll(sep, "/"), readFileSync(path, "utf8")]),
  );
}

const SHELL = { "index.html": "page", "assets/app.js": "script" };

test("the site is the shell and the newest snapshot, without authors or leftovers", async () => {
  const out = folderOf({
    "latest.json": "local paths",
    "snapshots/aa/manifest.json": "old",
    "snapshots/bb/manifest.json": "new",
    "snapshots/bb/map/nodes.bin": "nodes",
    "snapshots/bb/authors.parquet": "people",
    ".site-next/half-written.html": "from a killed run",
  });
  await writeSite(out, "aa", folderOf(SHELL));
  await writeSite(out, "bb", folderOf(SHELL));
  expect(contents(join(out, "site"))).toEqual({
    ...SHELL,
    "data/site.json": '{"digest":"bb"}',
    "data/bb/manifest.json": "new",
    "data/bb/map/nodes.bin": "nodes",
  });
  expect(readdirSync(out).toSorted()).toEqual(["latest.json", "site", "snapshots"]);
});

test("a failed write leaves the old site whole", async () => {
  const out = folderOf({ "snapshots/aa/manifest.json": "old" });
  await writeSite(out, "aa", folderOf(SHELL));
  const before = contents(join(out, "site"));
  await expect(writeSite(out, "bb", folderOf(SHELL))).rejects.toThrow("ENOENT");
  await expect(writeSite(out, "aa", folderOf({}))).rejects.toThrow("The site's pages are missing");
  expect(contents(join(out, "site"))).toEqual(before);
});

test("someone else's folder named site is never replaced", async () => {
  const out = folderOf({ "snapshots/aa/manifest.json": "", "site/index.html": "their home page" });
  await expect(writeSite(out, "aa", folderOf(SHELL))).rejects.toThrow("holds files that throughline did not write");
  expect(contents(join(out, "site"))).toEqual({ "index.html": "their home page" });
});

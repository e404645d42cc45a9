import { createHash } from "node:crypto";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { movedSubmodules } from "../../pipeline/diff/moved-submodules.ts";
import { estateOfCheckouts, openCheckout } from "../../pipeline/sources/read-estate.ts";
import { commit, folderOf, git, writeFiles } from "../support/folders.ts";

async function read(folder, at?) {
  const nowhere = join(folder, "nowhere");
  const checkout = await openCheckout({ name: "app", folder }, at);
  return estateOfCheckouts([checkout], { config: {}, outFolder: nowhere, cacheFolder: nowhere });
}

const texts = ({ files }) => Object.fromEntries(files.map(({ path, text }) => [path, text]));

test("a commit reads exactly as its checkout did", async () => {
  const folder = folderOf({
    ".gitignore": "forced.ts\n",
    ".gitattributes": "src/kept.ts export-ignore\n",
    "forced.ts": "forced",
    "src/kept.ts": "kept\r\n",
    "src/kept.js": "compiled",
    "src/é [1].sql": Buffer.from("\uFEFFSELECT 1", "utf16le"),
    "src/empty.ts": "",
    "src/huge.ts": "x".repeat(6 * 1024 * 1024),
    "Api/Api.csproj": "<Project />",
    "Api/obj/Made.cs": "",
    "node_modules/left/index.js": "",
    "tool.py": "",
  });
  if (process.platform !== "win32") symlinkSync("kept.ts", join(folder, "src/link.ts"));
  git(folder, "init");
  git(folder, "add", "--force", "forced.ts");
  const first = commit(folder);
  const onDisk = await read(folder);
  expect(texts(onDisk)).toEqual({
    "Api/Api.csproj": "<Project />",
    "forced.ts": "forced",
    "src/empty.ts": "",
    "src/kept.ts": "kept\n",
    "src/é [1].sql": "SELECT 1",
  });

  rmSync(join(folder, "Api"), { recursive: true });
  commit(folder, { "src/kept.ts": "edited", "src/later.ts": "" });
  writeFiles(folder, { "untracked.ts": "" });
  expect(await read(folder, first)).toEqual(onDisk);
  expect(Object.keys(texts(await read(join(folder, "src"), first)))).toEqual(["empty.ts", "kept.ts", "é [1].sql"]);
});

test("a submodule is read at the commit's own version of it, and what no commit would take stays as it is", async () => {
  const folder = folderOf();
  writeFiles(folder, { "lib/a.ts": "old" });
  commit(join(folder, "lib"));
  const first = commit(folder, { "main.ts": "main" });
  commit(join(folder, "lib"), { "a.ts": "new" });
  writeFiles(folder, { "tools/guest/b.ts": "guest", ".git/info/exclude": "mine.ts", "mine.ts": "mine", "new.ts": "" });
  commit(join(folder, "tools/guest"));
  expect(texts(await read(folder, first))).toEqual({
    "lib/a.ts": "old",
    "main.ts": "main",
    "mine.ts": "mine",
    "tools/guest/b.ts": "guest",
  });
});

test("a moved submodule is pointed out unless its files were compared", async () => {
  const folder = folderOf({ "lib/a.ts": "old" });
  const from = commit(join(folder, "lib"));
  const base = commit(folder);
  const to = commit(join(folder, "lib"), { "a.ts": "new" });
  const notes = async (head?) => movedSubmodules([{ name: "app", folder, base, head }], await read(folder));
  const head = commit(folder);
  expect(await notes()).toEqual([]);
  rmSync(join(folder, "lib"), { recursive: true });
  const note = expect.stringContaining(`app moves its submodule lib from ${from.slice(0, 10)} to ${to.slice(0, 10)}`);
  expect([await notes(), await notes(head)]).toEqual([[note], [note]]);
});

test("neither the gaps of a sparse checkout nor a file in Git LFS look like a change", async () => {
  const script = "CREATE TABLE dbo.A (Id int)";
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${createHash("sha256").update(script).digest("hex")}\nsize 27\n`;
  const folder = folderOf();
  const first = commit(folder, { "in/a.sql": pointer, "out/b.ts": "b" });
  git(folder, "sparse-checkout", "set", "in");
  writeFiles(folder, { "in/a.sql": script });
  expect(texts(await read(folder, first))).toEqual({ "in/a.sql": script });
});

test("a partial clone that lacks the commit's files is refused with the fix", async () => {
  const origin = folderOf();
  const first = commit(origin, { "a.ts": "old" });
  commit(origin, { "a.ts": "new" });
  git(origin, "config", "uploadpack.allowFilter", "true");
  const folder = folderOf();
  git(folder, "clone", "--filter=blob:none", pathToFileURL(origin).href, ".");
  await expect(read(folder, first)).rejects.toMatchObject({ fix: expect.stringContaining("without `--filter`") });
});

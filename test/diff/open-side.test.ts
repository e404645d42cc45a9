import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { openSide } from "../../pipeline/diff/open-side.ts";
import { folderOf, writeFiles } from "../support/folders.ts";
import { publishTables } from "../support/publish-estate.ts";

function zipOf(folder, rename = (path) => path) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return zipSync(Object.fromEntries(paths.map((path) => [rename(relative(folder, path)), readFileSync(path)])));
}

test("a side is an output folder, a snapshot, a digest, or a download of one", async () => {
  const out = await publishTables({ sources: [{ hash: "h", text: "kept" }] });
  const [digest] = readdirSync(join(out, "snapshots"));
  const snapshot = join(out, "snapshots", digest);
  const root = folderOf({
    "out.zip": zipOf(out),
    "snapshot.zip": zipOf(snapshot),
    "windows.zip": zipOf(out, (path) => `drop/${path}`.replaceAll("/", "\\")),
    "notes.txt": "not a zip",
    "empty/a.txt": "",
  });
  cpSync(out, join(root, "downloads/artifact/output"), { recursive: true });
  cpSync(snapshot, join(root, "renamed"), { recursive: true });
  const copies = ["out.zip", "snapshot.zip", "windows.zip", "downloads", "renamed"].map((name) => join(root, name));
  for (const argument of [out, snapshot, digest, digest.slice(0, 12), ...copies]) {
    const side = await openSide(argument, out);
    expect([side.digest, await side.source("h")], argument).toEqual([digest, "kept"]);
  }

  await expect(openSide("main", out)).rejects.toMatchObject({ fix: expect.stringContaining("--base") });
  await expect(openSide(join(root, "notes.txt"), out)).rejects.toThrow("cannot be read as a zip");
  await expect(openSide(join(root, "empty"), out)).rejects.toThrow("There is no snapshot in");
  cpSync(out, join(root, "downloads/artifact/second"), { recursive: true });
  await expect(openSide(join(root, "downloads"), out)).rejects.toThrow("holds several snapshots");
  writeFiles(root, { "renamed/sources.parquet": "cut" });
  await expect((await openSide(join(root, "renamed"), out)).source("h")).rejects.toThrow("is damaged");
});

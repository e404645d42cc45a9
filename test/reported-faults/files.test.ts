import { join } from "node:path";
import { expect, test } from "vitest";
import { classifyFiles } from "../../pipeline/sources/classify-files.ts";
import { reachability } from "../../pipeline/stages/reachability/reachability.ts";
import { buildFolder } from "../support/build-folder.ts";
import { bind, graphOf } from "../support/estate.ts";
import { folderOf, writeFiles } from "../support/folders.ts";
import { edgesOf } from "../support/graph-text.ts";
import { mapFiles, SAVE_AS } from "../support/save-as.ts";
import { SMALL_STACK } from "../support/small-stack.ts";

const CAFE = {
  "api/Menu.cs": 'class Café {\n  void Prix(SqlConnection db) { db.Query("EXEC dbo.Entrée_Read"); } // 5 €\n}',
  "db/Read.sql": "CREATE PROCEDURE dbo.Entrée_Read AS\nSELECT 1",
};

test("encodings", async () => {
  const plain = await graphOf(CAFE);
  expect(edgesOf(plain, "executes")).toEqual(["Café.Prix -executes-> dbo.Entrée_Read"]);
  for (const [way, save] of Object.entries(SAVE_AS)) expect(await graphOf(mapFiles(CAFE, save)), way).toEqual(plain);
});

test("syntax error", async () => {
  const files = {
    "api/Pets.cs":
      "class Pets {\n  void Before() { After(); }\n  void Broken() { var x = = 1; }\n  void After() { Before(); }\n}",
    "web/pets.ts":
      "export function before() { after(); }\nfunction broken() { const x = = 1; }\nfunction after() { before(); }",
  };
  expect((await bind(files)).diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`)).toEqual([
    "api/Pets.cs:3 syntax_error",
    "web/pets.ts:2 syntax_error",
  ]);
  expect(edgesOf(await graphOf(files), "calls")).toEqual([
    "Pets.After -calls-> Pets.Before",
    "Pets.Before -calls-> Pets.After",
    "after -calls-> before",
    "before -calls-> after",
  ]);
});

test("huge input", () => {
  const opened: string[] = [];
  const huge = (path: string) => ({
    repo: "web",
    path,
    size: () => 20 * 2 ** 20,
    read: () => Buffer.alloc(opened.push(path)),
  });
  const { files, skipped, diagnostics } = classifyFiles([huge("app.min.js"), huge("bundle.js")], {});
  expect([opened, files]).toEqual([[], []]);
  expect(skipped.map(({ reason }) => reason)).toEqual(["too large", "too large"]);
  expect(diagnostics.map(({ file, message }) => `${file}: ${message}`)).toEqual([
    "web/app.min.js: Not read: larger than 5 MB.",
    "web/bundle.js: Not read: larger than 5 MB.",
  ]);
});

test("stale cache", async () => {
  const [root, out] = [folderOf(CAFE), folderOf()];
  const cold = await buildFolder(root, join(out, "first"), join(out, "cache"));
  // Of the same length, so that only the content tells.
  writeFiles(root, { "api/Menu.cs": CAFE["api/Menu.cs"].replace("_Read", "_Save") });
  expect((await buildFolder(root, join(out, "second"), join(out, "cache"))).files).not.toEqual(cold.files);
  writeFiles(root, CAFE);
  const reverted = await buildFolder(root, join(out, "second"), join(out, "cache"));
  expect(reverted.files).toEqual(cold.files);
  expect([cold.jobs.cached, reverted.jobs.cached]).toEqual([0, cold.jobs.total]);
});

test("noise", async () => {
  const root = folderOf(CAFE);
  expect(await buildFolder(root, folderOf())).toEqual(await buildFolder(root, folderOf()));

  const [before, after] = [
    await graphOf(SMALL_STACK),
    await graphOf(mapFiles(SMALL_STACK, (text) => `\n${text.replace("\n", "\n\n")}`)),
  ].map((graph) => ({
    ids: graph.symbols.map(({ id }) => id),
    edges: graph.edges,
    findings: reachability(graph).map((finding) => ({ ...finding, line: null })),
  }));
  expect(before.findings.length).toBeGreaterThan(0);
  expect(after).toEqual(before);
});

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { openLatest } from "../../pipeline/snapshot/open-latest.ts";
import { openSnapshot } from "../../pipeline/snapshot/open-snapshot.ts";
import type { EvidenceRow } from "../../schemas/tables.ts";
import { publishTables } from "../support/publish-estate.ts";

// More rows than one row group holds.
const evidence = Array.from({ length: 130_000 }, (_, row): EvidenceRow => ({
  edge: row,
  file: 0,
  line: row % 97,
  col: 1,
  confidence: row % 2 ? "exact" : "possible",
  is_use: row % 3 === 0,
  via: row % 1000 === 0 ? [row, 7] : [],
}));
const sources = ["a", "b", "c"].map((hash) => ({ hash, text: `${hash} é\n`.repeat(80_000) }));
const diagnostics = [3, null].map((line) => ({ repo: "r", path: "p", line, code: "c", message: "m" }));

let out: string;
beforeAll(async () => {
  out = await publishTables({ evidence, sources, diagnostics });
});

function open(change: (name: string, bytes: Buffer) => Uint8Array = (_, bytes) => bytes) {
  return openLatest(async (path) => change(path.split("/").at(-1)!, await readFile(join(out, path))), "out");
}

test("gives back what was written, as columns, rows and source text", async () => {
  const snapshot = await open();
  const { line, confidence } = await snapshot.columns("evidence", ["line", "confidence"]);
  expect(Array.from(line).join()).toBe(evidence.map((row) => row.line).join());
  expect(Array.from(confidence).join()).toBe(evidence.map((row) => row.confidence).join());
  const some = [129_000, 0, 122_880, 122_879, 129_999];
  expect(await snapshot.rows("evidence", some)).toEqual(some.map((row) => evidence[row]));
  expect(await snapshot.rows("diagnostics")).toEqual(diagnostics);
  expect(await snapshot.rows("gaps")).toEqual([]);
  expect(await snapshot.source("b")).toBe(sources[1]!.text);
  expect(await snapshot.source("z")).toBeNull();
});

test("reads only the tables that are asked for, each once", async () => {
  const read: string[] = [];
  const snapshot = await open((name, bytes) => (read.push(name), bytes));
  await Promise.all([snapshot.rows("diagnostics"), snapshot.columns("diagnostics", ["code"])]);
  expect(read).toEqual(["latest.json", "manifest.json", "diagnostics.parquet"]);
});

test.each([
  ["does not match its hash", (bytes: Buffer) => bytes.fill(0, 10, 30)],
  ["has 5 bytes", (bytes: Buffer) => bytes.subarray(0, 5)],
  [
    "cannot be read",
    () => {
      throw new Error("gone");
    },
  ],
])("refuses by name a table that %s, and tries again later", async (fault, spoil) => {
  let isSpoilt = true;
  const snapshot = await open((name, bytes) => (isSpoilt && name === "diagnostics.parquet" ? spoil(bytes) : bytes));
  await expect(snapshot.rows("diagnostics")).rejects.toThrow(`damaged: diagnostics.parquet ${fault}`);
  isSpoilt = false;
  expect(await snapshot.rows("diagnostics")).toEqual(diagnostics);
});

test.each([
  ["manifest.json", (text: string) => `${text} `, "manifest.json does not match the snapshot's name"],
  ["latest.json", (text: string) => text.slice(0, 20), "latest.json is not JSON"],
  ["latest.json", (text: string) => text.replace(/"digest": "/, "$&../"), "latest.json has no valid `digest`"],
])("refuses a changed %s", async (file, edit, message) => {
  const opened = open((name, bytes) => (name === file ? Buffer.from(edit(bytes.toString())) : bytes));
  await expect(opened).rejects.toThrow(message);
});

test.each(["latest.json", "manifest.json"])("a newer format in %s says to upgrade", async (file) => {
  const opened = open((name, bytes) => (name === file ? Buffer.from('{ "format": 99 }') : bytes));
  await expect(opened).rejects.toMatchObject({ name: "UserError", fix: "Upgrade throughline." });
});

test("a table or column that another version did not write says to build again, unless null will do", async () => {
  const read = (path: string) => readFile(join(out, "snapshots", digest, path));
  const { digest, manifest } = await open();
  // Intact files, but `gaps` has the columns of another table, and `edges` is not there.
  const { "edges.parquet": _, ...files } = manifest.files;
  const older = { ...manifest, files: { ...files, "gaps.parquet": files["diagnostics.parquet"] } };
  const snapshot = await openSnapshot(async (path) =>
    path === "manifest.json" ? Buffer.from(JSON.stringify(older)) : read(path.replace("gaps", "diagnostics")),
  );
  const advice = (part: string) => ({ message: expect.stringContaining(part), fix: "Run `throughline build` again." });
  await expect(snapshot.rows("edges")).rejects.toMatchObject(advice("no table `edges`"));
  await expect(snapshot.columns("gaps", ["reason"])).rejects.toMatchObject(advice("no column `reason`"));
  expect(await snapshot.columns("gaps", ["fix", "line"])).toEqual({ fix: [null, null], line: [3, null] });
  await expect(snapshot.rows("gaps", [0])).rejects.toMatchObject(advice("in its table `gaps`"));
});

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openFactCache } from "../../pipeline/sources/open-fact-cache.ts";
import { folderOf } from "../support/folders.ts";

/** One run: looks up each key, stores what was missing, and returns what was found. */
function run(folder, keys, spareBytes?) {
  const cache = openFactCache(folder, spareBytes);
  const found = keys.filter((key) => {
    const value = Buffer.from(key.repeat(100));
    const hit = cache.get(key);
    if (hit) expect(hit).toEqual(value);
    else cache.put(key, value);
    return hit;
  });
  cache.close();
  return found;
}

const packsOf = (folder) => readdirSync(join(folder, "facts")).map((name) => join(folder, "facts", name));

test("entries outlive the run, and a run without misses writes nothing", () => {
  const folder = folderOf();
  expect(run(folder, ["a", "b"])).toEqual([]);
  expect(run(folder, ["b", "c"])).toEqual(["b"]);
  expect(run(folder, ["a", "b", "c"])).toEqual(["a", "b", "c"]);
  expect(packsOf(folder)).toHaveLength(2);
});

test.each([
  ["a changed byte", (bytes) => bytes.fill(0, 170, 171), ["a", "c"]],
  ["a cut", (bytes) => bytes.subarray(0, -1), ["a", "b"]],
  ["garbage", (bytes) => bytes.fill(0xff), []],
])("%s is a miss, and the next run repairs it", (_, damage, survivors) => {
  const folder = folderOf();
  run(folder, ["a", "b", "c"]);
  const [pack] = packsOf(folder);
  writeFileSync(pack, damage(readFileSync(pack)));
  expect(run(folder, ["a", "b", "c"])).toEqual(survivors);
  expect(run(folder, ["a", "b", "c"])).toEqual(["a", "b", "c"]);
});

test("an unfinished run is invisible to another", () => {
  const folder = folderOf();
  const unfinished = openFactCache(folder);
  unfinished.put("a", Buffer.from("a".repeat(100)));
  expect(run(folder, ["a"])).toEqual([]);
  unfinished.close();
  expect(run(folder, ["a"])).toEqual(["a"]);
});

test("stale entries are dropped, and those in use stay", () => {
  const folder = folderOf();
  run(folder, ["kept"]);
  for (let edit = 100; edit < 160; edit++) expect(run(folder, ["kept", `${edit}`], 1000)).toEqual(["kept"]);
  expect(packsOf(folder).reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(4000);
  expect(run(folder, ["100", "159"])).toEqual(["159"]);
});

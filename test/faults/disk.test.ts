import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { listFiles } from "../../pipeline/publish/list-files.ts";
import { folderOf, writeFiles } from "../support/folders.ts";
import { aboutToChange, BUILD, expectRecovery, expectWhole, litterIn, versionOf } from "./pet-estate.ts";
import { resident, start } from "./processes.ts";

const { run, stop } = resident();
afterAll(stop);

const WRITES = "^(open|writeFile|writeFlushed|appendFile|copyFile|mkdir) ";

test.skipIf(process.platform === "win32").each([
  ["the tables", 2, /Cannot write to \S*out: IO Error/, 0],
  ["the site", 64, /Cannot write to \S*site: EFBIG/, 1],
])("a real limit on file size that stops %s leaves what was there", async (_, fileBlocks, message, answers) => {
  const root = await aboutToChange(run);
  const { status, stderr } = await start(root, BUILD, { fileBlocks }).ended;
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).toContain("Free some space");
  expect(litterIn(root)).toEqual([]);
  expect(await expectWhole(run, root, [0, 1])).toEqual({ answers, shows: 0 });
  await expectRecovery(run, root, 1);
});

test("a disk that fills at the last step of a publish leaves the old snapshot published", async () => {
  const root = await aboutToChange(run);
  const { status, stderr } = await start(root, BUILD, { refuse: { at: `${WRITES}out/latest`, code: "ENOSPC" } }).ended;
  expect([status, stderr]).toEqual([2, expect.stringMatching(/Cannot write to \S*latest.json: ENOSPC.*\nFree some/)]);
  expect(await expectWhole(run, root, [0, 1])).toEqual({ answers: 0, shows: 0 });
  await expectRecovery(run, root, 1);
});

test("a full cache costs time, and a full state folder a warning, and both keep what they had", async () => {
  const root = await aboutToChange(run);
  const stored = async () =>
    (await listFiles(join(root, "out")))
      .filter((path) => /^(cache|state)\//.test(path))
      .map((path) => [path, readFileSync(join(root, "out", path), "base64")]);
  const before = await stored();
  const refuse = { at: `${WRITES}out/(cache|state)/(?!.*\\.lock)`, code: "ENOSPC" };
  const { status, stderr } = await start(root, BUILD, { refuse }).ended;
  expect([status, stderr]).toEqual([0, expect.stringMatching(/trend was not recorded. Cannot write to \S*teams.json/)]);
  expect(await stored()).toEqual(before);
  await expectWhole(run, root, [1]);
  await expectRecovery(run, root, 1);
});

test("a rename that is refused while a file is open, as on Windows, is tried again", async () => {
  const root = await aboutToChange(run);
  for (const [version, at] of [
    [1, "^rename out/.staging"],
    [2, "^rename out/latest"],
    [3, "^rename out/site "],
  ] as const) {
    writeFiles(root, versionOf(version));
    const ended = await start(root, BUILD, { refuse: { at, code: "EPERM", times: 3 } }).ended;
    expect(ended.status, ended.stderr).toBe(0);
    await expectWhole(run, root, [version]);
  }
  // An old snapshot that stays open waits for the next build.
  writeFiles(root, versionOf(4));
  const kept = () => readdirSync(join(root, "out/snapshots")).length;
  const { status } = await start(root, BUILD, { refuse: { at: "^rename out/snapshots/", code: "EBUSY" } }).ended;
  expect([status, kept()]).toEqual([0, 5]);
  await expectRecovery(run, root, 4);
  expect(kept()).toBe(4);
});

test("where the new site cannot take the name, the old one gets it back", async () => {
  const root = await aboutToChange(run);
  const { status } = await start(root, BUILD, { refuse: { at: "^rename out/.site-next", code: "EIO" } }).ended;
  expect([status, litterIn(root)]).toEqual([2, []]);
  expect(await expectWhole(run, root, [0, 1])).toEqual({ answers: 1, shows: 0 });
});

test("bytes are flushed before their rename, and a rename before what relies on it, so a power cut is as a kill", async () => {
  const root = await aboutToChange(run);
  const trace = join(folderOf(), "trace");
  const digest = JSON.parse((await start(root, BUILD, { trace }).ended).stdout).snapshot;
  const lines = readFileSync(trace, "utf8").split("\n");
  const under = (folder: string, was: string) =>
    ["", ...readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((path) => `/${path}`)].map(
      (path) => `flush ${was}${path.replaceAll("\\", "/")}`,
    );
  const order = [
    under(`out/snapshots/${digest}`, "out/.staging/snapshot"),
    [`rename out/.staging/snapshot out/snapshots/${digest}`],
    ["flush out/snapshots", "writeFlushed out/latest.json.draft"],
    ["rename out/latest.json.draft out/latest.json"],
    ["flush out"],
    ["rm out/.staging"],
    under("out/site", "out/.site-next"),
    ["rename out/.site-next out/site"],
    ["flush out"],
    ["rm out/.site-previous"],
  ];
  let from = 0;
  for (const group of order) {
    expect(group.filter((line) => !lines.includes(line, from))).toEqual([]);
    from = Math.max(...group.map((line) => lines.indexOf(line, from)));
  }
});

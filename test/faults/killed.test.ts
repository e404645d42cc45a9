import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { folderOf, writeFiles } from "../support/folders.ts";
import { BUILD, expectRecovery, expectWhole, versionOf } from "./pet-estate.ts";
import { type Hold, resident, start } from "./processes.ts";

/** Each costs two builds. The first ones are aimed, and the rest fall by the clock. */
const KILLS = Number(process.env.THROUGHLINE_TEST_KILLS ?? 50);
const SEED = Number(process.env.THROUGHLINE_TEST_SEED ?? 1);
/** One more than are kept, so that every build writes a snapshot and retires one. */
const VERSIONS = 5;

/** Just before an operation; a number says among how many of its kind one is drawn. */
const AIMS: readonly (readonly [string, number?])[] = [
  ["^appendFile out/cache/facts/", 3],
  ["^rename out/cache/facts/"],
  ["^rename out/cache/bound/"],
  ["^mkdir out/snapshots$"],
  ["^readFile out/.staging/", 30],
  ["^writeFile out/.staging/snapshot/manifest"],
  ["^flush out/.staging/", 30],
  ["^rename out/.staging/snapshot"],
  ["^writeFlushed out/latest.json.draft"],
  ["^rename out/latest.json.draft"],
  ["^rename out/snapshots/"],
  ["^rm out/.staging$", 3],
  ["^rename out/cache/graphs/"],
  ["^rename out/state/learning/", 2],
  ["^copyFile ", 60],
  ["^writeFile out/.site-next/.*br$", 30],
  ["^flush out/.site-next/", 100],
  ["^rename out/site "],
  ["^rename out/.site-next "],
  ["^flush out$", 2],
  ["^rename out/cache/builds/"],
];
/** From the start of the write, publish and site steps, some milliseconds on. */
const STEPS: readonly (readonly [string, number])[] = [
  ["^mkdir out/snapshots$", 100],
  ["^readFile out/.staging/", 40],
  ["^copyFile ", 200],
];
/** No build may end by itself, however quick the machine. */
const END: Hold = { at: "^rm out/.lock/", nth: 1 };

test(`after kill -9 at ${KILLS} moments, queries and the site are whole, and the next build succeeds`, async () => {
  const { run, stop } = resident();
  onTestFinished(stop);
  const root = folderOf();
  for (let version = 1; version < VERSIONS; version++) {
    writeFiles(root, versionOf(version - 1));
    await expectRecovery(run, root, version - 1);
  }
  writeFiles(root, versionOf(VERSIONS - 1));
  const begun = performance.now();
  expect(await start(root, BUILD).ended).toMatchObject({ status: 0 });
  const duration = performance.now() - begun;

  const seen = new Set<string>();
  const draws = fc.sample(fc.noBias(fc.nat(999)), { seed: SEED, numRuns: KILLS });
  for (const [round, draw] of draws.entries()) {
    const [before, version] = [(round + VERSIONS - 1) % VERSIONS, round % VERSIONS];
    const share = draw / 1000;
    const [aim, among = 1] = AIMS[round] ?? [];
    const [step, span = 0] = round % 2 === 0 ? STEPS[round % STEPS.length] : [];
    writeFiles(root, versionOf(version));
    if (aim?.includes("cache") || round % 10 === 9) rmSync(join(root, "out/cache"), { recursive: true });

    const first = aim ? { at: aim, nth: 1 + Math.floor(share * among) } : step && { at: step, goOn: true };
    const child = start(root, BUILD, { holds: first ? [first, END] : [END] });
    if (first) expect(await child.held()).not.toContain(".lock");
    if (!aim) await sleep(share * (step ? span : duration));
    expect((await child.kill()).status).toBe("SIGKILL");

    // Between the two renames that swap the site, the old one is whole under the name that `serve` falls back to.
    const site = existsSync(join(root, "out/site")) ? "site" : ".site-previous";
    const { answers, shows } = await expectWhole(run, root, [before, version], site);
    seen.add(`${answers === version ? "new" : "old"} answer, ${shows === version ? "new" : "old"} ${site}`);
    await expectRecovery(run, root, version);
  }
  expect([...seen].toSorted()).toEqual([
    "new answer, new site",
    "new answer, old .site-previous",
    "new answer, old site",
    "old answer, old site",
  ]);
}, 600_000);

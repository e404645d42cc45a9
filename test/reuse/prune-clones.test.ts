import { mkdirSync, readdirSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { withClonesLock } from "../../pipeline/publish/build-lock.ts";
import { cloneFolder } from "../../pipeline/sources/clone-repo.ts";
import { folderOf } from "../support/folders.ts";

const progress = { started() {}, advanced() {}, finished() {} };
const repoOf = (name) => ({ kind: "url", name, url: `https://git.example.com/${name}.git`, ref: "HEAD" }) as const;

test("a clone goes once no run has named it for 30 days", async () => {
  const cacheFolder = folderOf();
  const aged = (name, days, folder = cloneFolder(repoOf(name).url, "HEAD", cacheFolder)) => {
    const time = new Date(Date.now() - days * 86_400_000);
    mkdirSync(join(folder, "src"), { recursive: true });
    utimesSync(folder, time, time);
    return basename(folder);
  };
  const leftBy = async (...names) => {
    await withClonesLock({ repos: names.map(repoOf), cacheFolder }, progress, async () => {});
    return new Set(readdirSync(join(cacheFolder, "repos")).filter((name) => name !== ".lock"));
  };
  const kept = new Set([aged("named", 40), aged("recent", 29), aged("notes", 40, join(cacheFolder, "repos/notes"))]);

  aged("dropped", 31);
  expect(await leftBy("named")).toEqual(kept);

  // Naming it counted as a use, and an estate that has no URL left prunes too.
  aged("dropped", 31);
  expect(await leftBy()).toEqual(kept);
});

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { nightly } from "../../pipeline/nightly/nightly.ts";
import { pull } from "../../pipeline/publish/pull/pull.ts";
import { writeSite } from "../../pipeline/publish/write-site.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { issueToken } from "../../pipeline/state/tokens-admin.ts";
import { folderOf, writeFiles } from "../support/folders.ts";
import { run } from "../support/run-build.ts";

const SILENT = { started() {}, advanced() {}, finished() {} };

/** The files that mention the developer, with their text. */
function mentions(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  const texts = paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]);
  return Object.fromEntries(texts.filter(([, text]) => text.includes("dev-a")));
}

test("nightly, a build, the site and pull neither remove nor pass on tokens and records", async () => {
  const root = folderOf({ "db/Vet.sql": "CREATE TABLE dbo.Vet (Id int);" });
  const [out, laptop] = [join(root, "out"), join(root, "laptop")];
  for (const folder of [out, laptop]) {
    await issueToken(join(folder, "state"), { developer: "dev-a" });
    writeFiles(folder, { "state/audit/calls.jsonl": `dev-a in ${folder}` });
  }
  const before = [mentions(out), mentions(laptop)];
  expect(Object.keys(before[0]).toSorted()).toEqual(["state/audit/calls.jsonl", "state/tokens/tokens.json"]);

  const repos = locateRepos(["db"], root);
  const request = { repos, config: {}, outFolder: out, cacheFolder: join(out, "cache"), graphOnly: true, workers: 1 };
  await nightly({ ...request, stateFolder: join(out, "state"), keep: 1 }, SILENT);
  writeFiles(root, { "db/Pet.sql": "CREATE TABLE dbo.Pet (Id int);" });
  await run(request, SILENT);
  await writeSite(out, readdirSync(join(out, "snapshots"))[0], folderOf({ "index.html": "page" }));
  await pull(out, laptop, async () => {});
  expect([mentions(out), mentions(laptop)]).toEqual(before);
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";

const SILENT = { started() {}, advanced() {}, finished() {} };

/** Builds the repositories in `root` as the command does, with every cache, and gives the snapshot's files. */
export async function buildFolder(root: string, outFolder: string, cacheFolder = join(outFolder, "cache")) {
  const { buildOrReuse } = await import("../../pipeline/cli/build-or-reuse.ts");
  const repos = locateRepos(readdirSync(root), root);
  const request = { repos, config: {}, outFolder, cacheFolder, graphOnly: true, workers: 1 };
  const { snapshot, jobs } = await buildOrReuse(request, SILENT);
  const folder = join(outFolder, "snapshots", snapshot);
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]);
  return { jobs, files: Object.fromEntries(files) };
}

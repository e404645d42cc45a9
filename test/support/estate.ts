// Stages are imported on use, so that a test of one language does not pay for loading the others.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { classifyFiles } from "../../pipeline/sources/classify-files.ts";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { readEstate } from "../../pipeline/sources/read-estate.ts";
import type { RunJob } from "../../pipeline/stages/extract/job.ts";
import type { BoundEstate } from "../../schemas/bound.ts";
import type { Config } from "../../schemas/config.ts";
import type { Estate } from "../../schemas/estate.ts";
import type { Graph } from "../../schemas/tables.ts";

/** Contents by `repo/path`. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

/** An estate in memory, classified by the rules of a real build. */
export function estateOf(files: Files, config: Config = {}): Estate {
  const found = Object.entries(files).map(([key, content]) => {
    const bytes = Buffer.from(content);
    const [repo = "", ...path] = key.split("/");
    return { repo, path: path.join("/"), size: () => bytes.length, read: () => bytes };
  });
  const names = [...new Set(found.map(({ repo }) => repo))].toSorted();
  const repos = names.map((name) => ({ name, folder: name, commit: null, submodules: [] }));
  return { repos, ...classifyFiles(found, config) };
}

export function estateOfFolders(folders: readonly string[], config: Config = {}): Promise<Estate> {
  const outFolder = join(tmpdir(), "throughline-unused");
  return readEstate({ repos: locateRepos(folders, process.cwd()), config, outFolder, cacheFolder: outFolder });
}

/** Runs in this thread, without a cache. Input and result pass through JSON, as they do in a build. */
export const runJob: RunJob = async (job) => {
  const { run } = await import(`../../pipeline/stages/extract/${job.extractor}/worker-entry.ts`);
  return JSON.parse(JSON.stringify(await run(JSON.parse(JSON.stringify(job.input())))));
};

async function bindEstate(estate: Estate, config: Config): Promise<BoundEstate> {
  const { extractWith } = await import("../../pipeline/stages/extract/extract.ts");
  const { merge } = await import("../../pipeline/stages/merge/merge.ts");
  return merge(estate, await extractWith(estate, runJob), config);
}

export function bind(files: Files, config: Config = {}): Promise<BoundEstate> {
  return bindEstate(estateOf(files, config), config);
}

export async function graphOf(files: Files, config: Config = {}): Promise<Graph> {
  const { enrich } = await import("../../pipeline/stages/enrich/enrich.ts");
  const estate = estateOf(files, config);
  const { graph, failures } = enrich(estate, await bindEstate(estate, config), config);
  if (failures.length > 0) throw new Error(failures.join("\n"));
  return graph;
}

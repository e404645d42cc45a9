import { join } from "node:path";
import { locateRepos } from "../../pipeline/sources/locate-repos.ts";
import { readBaseline } from "../../pipeline/sources/read-baseline.ts";
import { readConfig } from "../../pipeline/sources/read-config.ts";
import { readEstate } from "../../pipeline/sources/read-estate.ts";
import { enrich } from "../../pipeline/stages/enrich/enrich.ts";
import { extractWith } from "../../pipeline/stages/extract/extract.ts";
import { IMPORT_READERS } from "../../pipeline/stages/extract/imports/import-readers.ts";
import { joinImports } from "../../pipeline/stages/merge/imports/join-imports.ts";
import { merge } from "../../pipeline/stages/merge/merge.ts";
import { runJob } from "./estate.ts";

/** Reads all that `root/throughline.json` names and draws its graph, in this thread. */
export async function tablesOfFolder(root: string) {
  const config = readConfig(join(root, "throughline.json"));
  const outFolder = join(root, "output");
  const repos = locateRepos(config.repos ?? [], root);
  const read = await readEstate({ repos, config, outFolder, cacheFolder: outFolder });
  const merged = { estate: read, bound: merge(read, await extractWith(read, runJob), config) };
  const { estate, bound, rows } = await joinImports(merged, IMPORT_READERS);
  return {
    graph: enrich(estate, bound, config).graph,
    diagnostics: [...estate.diagnostics, ...bound.diagnostics],
    imports: rows,
    documents: estate.corpus?.documents.map(({ id, path, title, appliesTo }) => ({ id, path, title, appliesTo })),
    owners: estate.repos.map(({ codeowners }) => codeowners?.text),
    baseline: readBaseline(root),
  };
}

import type { BoundEstate } from "../schemas/bound.ts";
import type { Estate } from "../schemas/estate.ts";
import type { Facts } from "../schemas/facts.ts";
import type { Latest, StageStatus } from "../schemas/manifest.ts";
import type { Tables } from "../schemas/tables.ts";
import { UserError } from "../schemas/user-error.ts";
import { publish } from "./publish/publish.ts";
import type { Progress, RunLog } from "./publish/run-log.ts";
import { columnsOfTables } from "./reuse/columns-of-tables.ts";
import { type BuildSettings, digestGraphInputs } from "./reuse/digest-inputs.ts";
import { keepGraph } from "./reuse/kept-graphs.ts";
import { importFailures, sortImportRows } from "./sources/imports/import-rows.ts";
import { maskSecrets } from "./sources/mask-secrets.ts";
import type { EstateRequest } from "./sources/read-estate.ts";
import { withBoundCache } from "./sources/with-bound-cache.ts";
import { enrich } from "./stages/enrich/enrich.ts";
import { joinLogs } from "./stages/enrich/logs/join-logs.ts";
import { extract, type Job, type Outcome } from "./stages/extract/extract.ts";
import { IMPORT_READERS } from "./stages/extract/imports/import-readers.ts";
import { layout } from "./stages/layout/layout.ts";
import { vectors } from "./stages/layout/vectors/vectors.ts";
import { learning, NO_HISTORY } from "./stages/learning/learning.ts";
import { readHistory } from "./stages/learning/read-history.ts";
import { scoreRubric } from "./stages/learning/rubric/score-rubric.ts";
import { joinImports } from "./stages/merge/imports/join-imports.ts";
import { startMerge } from "./stages/merge/merge.ts";
import { findOrphans } from "./stages/reachability/orphans/find-orphans.ts";
import { reachability } from "./stages/reachability/reachability.ts";
import { documentTables } from "./stages/write/documents/document-tables.ts";
import { inputTables } from "./stages/write/input-tables.ts";
import { encodeMap } from "./stages/write/map/encode-map.ts";
import { encodeSearch } from "./stages/write/search/encode-search.ts";

export interface RunRequest extends EstateRequest, BuildSettings {
  /** What shards extracted, for `assemble`. `check` runs even if nothing has changed, and throws unless they fit. */
  readonly bundles?: {
    readonly check: (estate: Estate) => void;
    readonly outcomeOf: (job: Job) => Outcome | undefined;
  };
  readonly workers: number;
}

export interface RunResult {
  readonly digest: string;
  readonly repos: readonly { readonly name: string; readonly commit: string | null }[];
  readonly stages: readonly StageStatus[];
  readonly tables: Tables;
  readonly jobs: { readonly total: number; readonly cached: number };
}

interface AnalysisRequest extends Omit<RunRequest, "repos"> {
  readonly withoutMap?: true;
  /** Leaves out the table `sources` alone, which a diff never reads. */
  readonly withoutSources?: true;
}

type Analysis = Pick<RunResult, "tables" | "jobs">;

/** From an estate to a published snapshot. The caller holds the build lock. */
export async function buildSnapshot(
  estate: Estate,
  request: RunRequest,
  log: RunLog,
  progress: Progress,
  record: () => Latest["run"],
): Promise<RunResult> {
  const graphInputs = digestGraphInputs(request, estate);
  // Only a build loads DuckDB, and does so while it waits for extraction. A failure is reported where it is awaited.
  const writer = import("./stages/write/write.ts");
  writer.catch(() => undefined);
  const { tables, binaries, jobs } = await analyse(estate, request, log, progress);
  if (estate.imports.length > 0 && tables.files.every(({ language }) => language === "html")) {
    throw new UserError(
      ["Nothing is left to build from.", ...importFailures(tables.imports)].join("\n"),
      "Give an import that describes some code, or folders that hold C#, Razor, TypeScript, JavaScript or T-SQL.",
    );
  }
  const facts = log.facts(estate, request.config, tables);
  const { write } = await writer;
  const digest = await publish(request.outFolder, {
    facts,
    fill: (folder) => log.required("write", () => write(tables, binaries(), folder)),
    record: () => ({ ...record(), graphInputs }),
  });
  await keepGraph(request.cacheFolder, graphInputs, { facts, read: columnsOfTables(tables) });
  return { digest, repos: facts.repos, stages: facts.stages, tables, jobs };
}

/** The stages between reading and writing. They are three functions so that facts, and then bodies, are let go early. */
export async function analyse(
  read: Estate,
  request: AnalysisRequest,
  log: RunLog,
  progress: Progress,
): Promise<Analysis & { readonly binaries: () => ReadonlyMap<string, Uint8Array> }> {
  const { config, workers, embedder } = request;
  const drawn = !request.graphOnly && !request.withoutMap;
  const { estate, tables: graph, jobs } = await drawGraph(read, request, log, progress);
  const similar = await log.optional("vectors", drawn, () => vectors(estate, graph, { ...config.vectors, embedder }));
  log.degrade("vectors", similar?.failures ?? []);
  const map = await log.optional("layout", drawn, () => layout(graph, workers, similar?.projection));
  const tables: Tables = {
    ...graph,
    twins: similar?.twins ?? [],
    positions: map?.positions ?? [],
    communities: map?.communities ?? [],
  };
  const binaries = (): Map<string, Uint8Array> =>
    new Map([...(map ? [...encodeMap(tables), ...encodeSearch(tables)] : []), ...(similar?.binaries ?? [])]);
  return { tables, binaries, jobs };
}

/** The stages that read bound bodies. */
async function drawGraph(
  read: Estate,
  request: AnalysisRequest,
  log: RunLog,
  progress: Progress,
): Promise<Analysis & { readonly estate: Estate }> {
  const { config, baseline, graphOnly } = request;
  // Git runs beside the other stages. A failure is reported where the result is awaited.
  const histories = Promise.all(graphOnly ? [] : read.repos.map(readHistory));
  histories.catch(() => undefined);
  const { estate, bound, imports, jobs } = await bind(read, request, log, progress);

  const { graph, failures, operations, rows } = await log.required("enrich", async () => {
    const enriched = enrich(estate, bound, config);
    return { ...enriched, ...(await joinLogs(enriched.graph, estate.imports, config)) };
  });
  const importRows = sortImportRows([...imports, ...operations, ...rows]);
  log.degrade("enrich", failures);
  log.degrade("imports", importFailures(importRows));

  const reached = await log.optional("reachability", true, () => {
    const orphans = findOrphans(graph, bound);
    return { findings: reachability(graph, bound, config, baseline, orphans), liveness: orphans.liveness };
  });
  const { corpus } = estate;
  const documents = corpus && (await log.optional("documents", true, () => documentTables(corpus, graph, config)));
  const learned = await log.optional("learning", !graphOnly, async () => ({
    ...learning(await histories, graph.files, maskSecrets, { settings: config.learning ?? {}, repos: estate.repos }),
    rubric: scoreRubric(estate, bound, graph),
  }));
  const tables: Tables = {
    ...graph,
    ...inputTables(estate, bound, graph, request.withoutSources ? { storeSource: false } : config),
    ...(documents ?? { documents: [], corpus: [] }),
    imports: importRows,
    ...(reached ?? { findings: [], liveness: [] }),
    twins: [],
    positions: [],
    communities: [],
    ...(learned ?? { ...NO_HISTORY, rubric: [] }),
  };
  return { estate, tables, jobs };
}

/** The stages that read facts. */
async function bind(
  read: Estate,
  { config, cacheFolder, workers, bundles }: AnalysisRequest,
  log: RunLog,
  progress: Progress,
): Promise<{ estate: Estate; bound: BoundEstate; imports: Tables["imports"]; jobs: RunResult["jobs"] }> {
  const start = (rest: Omit<Facts, "scripts">): ReturnType<typeof startMerge> =>
    withBoundCache(cacheFolder, (cache) => startMerge(read, rest, config, cache));
  // While the last scripts keep a worker busy, this thread binds the other languages.
  let joinScripts: ReturnType<typeof startMerge> | undefined;
  const { facts, jobs, failures } = await log.required("extract", () =>
    extract(read, {
      cacheFolder,
      workers,
      onProgress: progress.advanced,
      supplied: bundles?.outcomeOf,
      onRest: (rest) => (joinScripts = start(rest)),
    }),
  );
  log.degrade("extract", failures);
  const { estate, bound, rows } = await log.required("merge", () =>
    joinImports({ estate: read, bound: (joinScripts ?? start(facts))(facts.scripts) }, IMPORT_READERS),
  );
  return { estate, bound, imports: rows, jobs };
}

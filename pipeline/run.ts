import type { Baseline } from "../schemas/baseline.ts";
import type { Estate } from "../schemas/estate.ts";
import type { Latest, StageStatus } from "../schemas/manifest.ts";
import type { Tables } from "../schemas/tables.ts";
import { UserError } from "../schemas/user-error.ts";
import { recordLearning } from "./learning/record-learning.ts";
import { withBuildLock } from "./publish/build-lock.ts";
import { prepareOut } from "./publish/prepare-out.ts";
import { publish } from "./publish/publish.ts";
import { type Progress, type RunLog, startRunLog } from "./publish/run-log.ts";
import { writeSite } from "./publish/write-site.ts";
import { importFailures, sortImportRows } from "./sources/imports/import-rows.ts";
import { type EstateRequest, readEstate } from "./sources/read-estate.ts";
import { enrich } from "./stages/enrich/enrich.ts";
import { joinLogs } from "./stages/enrich/logs/join-logs.ts";
import { extract } from "./stages/extract/extract.ts";
import { IMPORT_READERS } from "./stages/extract/imports/import-readers.ts";
import { layout } from "./stages/layout/layout.ts";
import { vectors } from "./stages/layout/vectors/vectors.ts";
import { learning, NO_HISTORY } from "./stages/learning/learning.ts";
import { readHistory } from "./stages/learning/read-history.ts";
import { scoreRubric } from "./stages/learning/rubric/score-rubric.ts";
import { joinImports } from "./stages/merge/imports/join-imports.ts";
import { merge } from "./stages/merge/merge.ts";
import { findOrphans } from "./stages/reachability/orphans/find-orphans.ts";
import { reachability } from "./stages/reachability/reachability.ts";
import { documentTables } from "./stages/write/documents/document-tables.ts";
import { inputTables } from "./stages/write/input-tables.ts";
import { encodeMap } from "./stages/write/map/encode-map.ts";
import { maskSecrets } from "./sources/mask-secrets.ts";
import { encodeSearch } from "./stages/write/search/encode-search.ts";
import { write } from "./stages/write/write.ts";
import type { Embedder } from "./vectors/embeddings.ts";

export interface RunRequest extends EstateRequest {
  readonly baseline?: Baseline;
  readonly embedder?: Embedder;
  readonly graphOnly: boolean;
  readonly workers: number;
}

export interface RunResult {
  readonly digest: string;
  readonly repos: readonly { readonly name: string; readonly commit: string | null }[];
  readonly stages: readonly StageStatus[];
  readonly tables: Tables;
  readonly jobs: { readonly total: number; readonly cached: number };
}

interface Analysis extends Pick<RunResult, "tables" | "jobs"> {
  readonly binaries: () => ReadonlyMap<string, Uint8Array>;
}

/** One build, from repositories to a published snapshot and its site. */
export async function run(request: RunRequest, progress: Progress): Promise<RunResult> {
  const log = startRunLog(progress);
  prepareOut(request);

  return withBuildLock(request, progress, async () => {
    const estate = await log.required("read", () => readEstate(request));
    const result = await buildSnapshot(estate, request, log, progress, () => log.record(estate));
    if (request.graphOnly) return result;
    await log.required("trend", () => recordLearning(request));
    await log.required("site", () => writeSite(request.outFolder, result.digest));
    return result;
  });
}

/** From an estate to a published snapshot. The caller holds the build lock. */
export async function buildSnapshot(
  estate: Estate,
  request: RunRequest,
  log: RunLog,
  progress: Progress,
  record: () => Latest["run"],
): Promise<RunResult> {
  const { tables, binaries, jobs } = await analyse(estate, request, log, progress);
  const failures = importFailures(tables.imports);
  if (estate.imports.length > 0 && tables.files.every(({ language }) => language === "html")) {
    throw new UserError(
      ["Nothing is left to build from.", ...failures].join("\n"),
      "Give an import that describes some code, or folders that hold C#, Razor, TypeScript, JavaScript or T-SQL.",
    );
  }
  const facts = log.facts(estate, request.config, tables);
  const digest = await publish(request.outFolder, {
    facts,
    fill: (folder) => log.required("write", () => write(tables, binaries(), folder)),
    record,
  });
  return { digest, repos: facts.repos, stages: facts.stages, tables, jobs };
}

/** The stages between reading and writing, which a diff runs too. */
export async function analyse(
  read: Estate,
  request: Omit<RunRequest, "repos"> & { readonly withoutMap?: true },
  log: RunLog,
  progress: Progress,
): Promise<Analysis> {
  const { config, cacheFolder, workers, embedder } = request;
  const full = !request.graphOnly;
  const drawn = full && !request.withoutMap;
  // Git runs beside the other stages. A failure is reported where the result is awaited.
  const histories = Promise.all(full ? read.repos.map(readHistory) : []);
  histories.catch(() => undefined);
  const extracted = await log.required("extract", () =>
    extract(read, { cacheFolder, workers, onProgress: progress.advanced }),
  );
  const { estate, bound, rows } = await log.required("merge", () =>
    joinImports({ estate: read, bound: merge(read, extracted.facts, config) }, IMPORT_READERS),
  );
  const {
    graph,
    failures,
    operations,
    rows: logRows,
  } = await log.required("enrich", async () => {
    const enriched = enrich(estate, bound, config);
    return { ...enriched, ...(await joinLogs(enriched.graph, estate.imports, config)) };
  });
  log.degrade("extract", extracted.failures);
  log.degrade("enrich", failures);
  const imports = sortImportRows([...rows, ...operations, ...logRows]);
  log.degrade("imports", importFailures(imports));

  const reached = await log.optional("reachability", true, () => {
    const orphans = findOrphans(graph, bound);
    return { liveness: orphans.liveness, findings: reachability(graph, bound, config, request.baseline, orphans) };
  });
  const { corpus } = estate;
  const documents = corpus && (await log.optional("documents", true, () => documentTables(corpus, graph, config)));
  const similar = await log.optional("vectors", drawn, () => vectors(estate, graph, { ...config.vectors, embedder }));
  log.degrade("vectors", similar?.failures ?? []);
  const map = await log.optional("layout", drawn, () => layout(graph, workers, similar?.projection));
  const learned = await log.optional("learning", full, async () => ({
    ...learning(await histories, graph.files, maskSecrets, { settings: config.learning ?? {}, repos: estate.repos }),
    rubric: scoreRubric(estate, bound, graph),
  }));
  const tables: Tables = {
    ...graph,
    ...inputTables(estate, bound, graph, config),
    ...(documents ?? { documents: [], corpus: [] }),
    imports,
    findings: reached?.findings ?? [],
    liveness: reached?.liveness ?? [],
    twins: similar?.twins ?? [],
    positions: map?.positions ?? [],
    communities: map?.communities ?? [],
    ...(learned ?? { ...NO_HISTORY, rubric: [] }),
  };
  const binaries = (): Map<string, Uint8Array> =>
    new Map([...(map ? [...encodeMap(tables), ...encodeSearch(tables)] : []), ...(similar?.binaries ?? [])]);
  return { tables, binaries, jobs: extracted.jobs };
}

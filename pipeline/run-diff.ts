import type { Diff } from "../schemas/answers/diff.ts";
import type { Estate } from "../schemas/estate.ts";
import { askGit } from "./diff/ask-git.ts";
import { importsOfSides } from "./diff/imports-of-sides.ts";
import { knownSide } from "./diff/known-side.ts";
import { movedSubmodules } from "./diff/moved-submodules.ts";
import { type PlanRequest, planDiff } from "./diff/plan-diff.ts";
import { readSides } from "./diff/read-sides.ts";
import { localToday } from "./docs/loops/days.ts";
import { withClonesLock } from "./publish/build-lock.ts";
import { prepareOut } from "./publish/prepare-out.ts";
import { type Progress, startRunLog } from "./publish/run-log.ts";
import { compareSnapshots } from "./query/diff/compare-snapshots.ts";
import { loadCorpus } from "./query/load-corpus.ts";
import { columnsOfTables } from "./reuse/columns-of-tables.ts";
import { digestGraphInputs } from "./reuse/digest-inputs.ts";
import { keepGraph } from "./reuse/kept-graphs.ts";
import { snapshotOfColumns } from "./reuse/snapshot-of-columns.ts";
import type { RunRequest } from "./run.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";
import { isInside } from "./sources/is-inside.ts";

export interface DiffRequest extends Omit<RunRequest, "graphOnly">, PlanRequest {}

/** Compares the estate before and after a change. It publishes nothing, so it locks only the clones. */
export async function runDiff(request: DiffRequest, progress: Progress): Promise<Diff> {
  const { outFolder, cacheFolder } = request;
  const log = startRunLog(progress);
  prepareOut({ ...request, outFolder: isInside(outFolder, cacheFolder) ? outFolder : cacheFolder });

  // The stages load while git is at work. A failure is reported where they are needed.
  import("./run.ts").catch(() => undefined);

  const { before, after, missingRepos, notes, paired } = await withClonesLock(request, progress, async () => {
    const { pairs, ...plan } = await log.required("fetch", () => planDiff(request));
    const imports = await importsOfSides(pairs, request);
    const sides = await log.required("read", () => readSides(pairs, imports, request));
    plan.notes.push(...imports.notes, ...(await movedSubmodules(pairs, sides.head)));
    return { ...plan, before: sides.base, after: sides.head, paired: pairs };
  });
  const base = await snapshotOf(before, request, labelled("base", progress));
  const head = await snapshotOf(after, request, labelled("head", progress));
  return log.required("compare", async () => {
    const [corpus, today] = [await loadCorpus(head), localToday()];
    const git = corpus.documents.length > 0 ? await askGit(corpus, paired, today) : undefined;
    return compareSnapshots(base, head, { notes, missingRepos, today, git });
  });
}

/** Only a side whose inputs are new is analysed. */
async function snapshotOf(estate: Estate, request: DiffRequest, progress: Progress): Promise<Snapshot> {
  const graphInputs = digestGraphInputs(request, estate);
  const known = await knownSide(graphInputs, estate, request);
  if (known) return known;

  const log = startRunLog(progress);
  const { analyse } = await import("./run.ts");
  const { tables } = await analyse(estate, { ...request, graphOnly: true, withoutSources: true }, log, progress);
  const [facts, read] = [log.facts(estate, request.config, tables), columnsOfTables(tables)];
  await keepGraph(request.cacheFolder, graphInputs, { facts, read });
  return snapshotOfColumns(graphInputs, facts, read);
}

function labelled(side: string, { started, advanced, finished }: Progress): Progress {
  return {
    started: (step) => started(`${side} ${step} `),
    advanced,
    finished: (step, milliseconds) => finished(`${side} ${step} `, milliseconds),
  };
}

import type { Diff } from "../schemas/answers/diff.ts";
import type { Estate } from "../schemas/estate.ts";
import { UserError } from "../schemas/user-error.ts";
import { askGit } from "./diff/ask-git.ts";
import { importsOfSides, type SideImports } from "./diff/imports-of-sides.ts";
import { knownSide } from "./diff/known-side.ts";
import { movedSubmodules } from "./diff/moved-submodules.ts";
import type { Pair } from "./diff/pair.ts";
import { type PlanRequest, planDiff } from "./diff/plan-diff.ts";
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
import { type Checkout, estateOfCheckouts, openCheckout, requireSource } from "./sources/read-estate.ts";

export interface DiffRequest extends Omit<RunRequest, "graphOnly">, PlanRequest {}

/** Compares the estate before and after a change, and analyses only a side that is not known. It publishes nothing, so it locks only the clones. */
export async function runDiff(request: DiffRequest, progress: Progress): Promise<Diff> {
  const { outFolder, cacheFolder } = request;
  const log = startRunLog(progress);
  prepareOut({ ...request, outFolder: isInside(outFolder, cacheFolder) ? outFolder : cacheFolder });

  const { before, after, missingRepos, notes, paired } = await withClonesLock(request, progress, async () => {
    const { pairs, ...plan } = await log.required("fetch", () => planDiff(request));
    const imports = await importsOfSides(pairs, request);
    const [old, current] = await log.required("read", () => readSides(pairs, imports, request));
    plan.notes.push(...imports.notes, ...(await movedSubmodules(pairs, current)));
    return { ...plan, before: old, after: current, paired: pairs };
  });
  const base = await snapshotOf(before, request, labelled("base", progress));
  const head = await snapshotOf(after, request, labelled("head", progress));
  return log.required("compare", async () => {
    const [corpus, today] = [await loadCorpus(head), localToday()];
    const git = corpus.documents.length > 0 ? await askGit(corpus, paired, today) : undefined;
    return compareSnapshots(base, head, { notes, missingRepos, today, git });
  });
}

async function readSides(
  pairs: readonly Pair[],
  imports: SideImports,
  request: DiffRequest,
): Promise<[Estate, Estate]> {
  const sides = await Promise.all(
    pairs.map(async (pair): Promise<Record<"base" | "head", Checkout>> => {
      const head = await openCheckout(pair, pair.head);
      return { head, base: pair.base === pair.head ? head : await openCheckout(pair, pair.base) };
    }),
  );
  const estateOf = (side: "base" | "head"): Estate =>
    estateOfCheckouts(
      sides.map((it) => it[side]),
      request,
      { imports: imports[side] },
    );
  const [base, head] = [estateOf("base"), estateOf("head")];
  // One side alone may be empty, as before the first source file.
  const files = [...base.files, ...head.files];
  if (imports.notes.length > 0 && head.imports.length === 0 && files.every(({ language }) => language === null)) {
    throw new UserError(
      `Nothing is left to compare. ${imports.notes.join(" ")}`,
      "Build each side with its own imports, and run `throughline diff OLD NEW`.",
    );
  }
  requireSource({ ...head, files });
  return [base, head];
}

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

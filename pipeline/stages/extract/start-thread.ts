// Light, so that a build can load it before it has read its sources.
import { Worker } from "node:worker_threads";
import { entryModule } from "../../sources/own-files.ts";
import type { WorkerData } from "./worker-protocol.ts";

let spare: Worker | undefined;

/** The compiler takes most of a second to start, which can pass while the sources are read. */
export function startCompilerEarly(): void {
  if (spare) return;
  const worker = newThread({ prepare: entryModule("stages/extract/typescript/worker-entry").href });
  const drop = (): void => {
    if (spare === worker) spare = undefined;
  };
  // A build that fails before it extracts anything must still end.
  worker.on("error", drop).on("exit", drop).unref();
  spare = worker;
}

/** The early one, if there is one. */
export function startThread(): Worker {
  const worker = spare ?? newThread({});
  spare = undefined;
  worker.ref();
  return worker;
}

function newThread(workerData: WorkerData): Worker {
  const resourceLimits = { maxYoungGenerationSizeMb: 96 };
  return new Worker(entryModule("stages/extract/worker"), { execArgv: [], resourceLimits, workerData });
}

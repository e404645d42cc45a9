// A worker thread's main module. It answers in the order asked, which is how the pool knows whose answer it is.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../../text/message-of.ts";
import type { Outcome, WorkerData, WorkerRequest } from "./worker-protocol.ts";

interface Extractor {
  readonly run: (input: unknown) => unknown;
}

const extractors = new Map<string, Extractor>();
const encoder = new TextEncoder();

async function answer({ module, input }: WorkerRequest): Promise<void> {
  let extractor = extractors.get(module);
  try {
    const loaded: Extractor = extractor ?? (await import(module));
    extractor = loaded;
    extractors.set(module, loaded);
    const json = encoder.encode(JSON.stringify((await loaded.run(input)) ?? null));
    parentPort?.postMessage({ kind: "done", json } satisfies Outcome, [json.buffer]);
  } catch (error) {
    const outcome: Outcome = { kind: extractor ? "threw" : "unloadable", message: messageOf(error) };
    parentPort?.postMessage(outcome, []);
  }
}

async function prepare({ prepare: module }: WorkerData): Promise<void> {
  if (module) (await import(module)).prepare();
}

// A failure comes again with the first request, which reports it.
let previous = prepare(workerData).catch(() => undefined);
parentPort?.on("message", (request: WorkerRequest) => {
  previous = previous.then(() => answer(request));
});

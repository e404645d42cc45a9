import type { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import { messageOf } from "../../text/message-of.ts";
import { startThread } from "./start-thread.ts";
import type { Outcome, WorkerRequest } from "./worker-protocol.ts";

export interface Task {
  readonly module: URL;
  readonly input: () => unknown;
  /** A whole project rather than one file: it starts first, and others avoid queueing behind it. */
  readonly long: boolean;
  readonly characters?: number;
}

export interface Pool {
  readonly run: (task: Task) => Promise<Outcome>;
  readonly close: () => Promise<void>;
}

interface Sent {
  readonly request: WorkerRequest;
  readonly long: boolean;
  readonly settle: (outcome: Outcome) => void;
  readonly hasCrashed?: true;
}

interface Lane {
  readonly worker: Worker;
  /** The first is running. */
  readonly sent: Sent[];
}

/** Short tasks sent ahead to each thread, so that it has work while the main thread is busy with results. */
const DEPTH = 24;
/** The compiler takes seconds to warm up in each thread, so less source than this is left to the threads that have it. */
const WORTH_A_THREAD = 4_000_000;

/** Threads start on demand, so a run that the cache answers starts none. */
export function startPool(size: number): Pool {
  const lanes = new Set<Lane>();
  const shortTasks = new PQueue({ concurrency: size * DEPTH });
  // Each holds a compiler program in memory; half the threads leaves the rest to the short tasks.
  const longTasks = new PQueue({ concurrency: Math.ceil(size / 2) });
  let waitingCharacters = 0;
  const widen = (): void => {
    if (shortTasks.pending === 0 && waitingCharacters > WORTH_A_THREAD) longTasks.concurrency = size;
  };
  shortTasks.on("idle", widen);
  // An estate of scripts alone has no short task to wait for.
  setImmediate(widen);

  const startLane = (): Lane => {
    const worker = startThread();
    const lane: Lane = { worker, sent: [] };
    let message = "it exited";
    worker.on("message", (outcome: Outcome) => lane.sent.shift()?.settle(outcome));
    worker.on("error", (error) => (message = messageOf(error)));
    worker.on("exit", () => {
      if (!lanes.delete(lane)) return;
      const [running, ...waiting] = lane.sent;
      // Once more, since the thread's memory may have gone to earlier tasks.
      if (running && !running.hasCrashed) send({ ...running, hasCrashed: true });
      else running?.settle({ kind: "crashed", message: `The worker thread stopped: ${message}` });
      waiting.forEach(send);
    });
    lanes.add(lane);
    return lane;
  };

  const send = (task: Sent): void => {
    const [lightest] = [...lanes].toSorted((a, b) => loadOf(a) - loadOf(b));
    const lane = lightest && (lightest.sent.length === 0 || lanes.size >= size) ? lightest : startLane();
    lane.worker.postMessage(task.request, []);
    lane.sent.push(task);
  };

  return {
    run({ module, input, long, characters = 0 }) {
      waitingCharacters += characters;
      return (long ? longTasks : shortTasks).add(() => {
        waitingCharacters -= characters;
        return new Promise<Outcome>((settle) =>
          send({ request: { module: module.href, input: input() }, long, settle }),
        );
      });
    },
    async close() {
      const stopping = [...lanes];
      lanes.clear();
      shortTasks.clear();
      longTasks.clear();
      await Promise.all(stopping.map(({ worker }) => worker.terminate()));
    },
  };
}

function loadOf({ sent }: Lane): number {
  return sent.some(({ long }) => long) ? Number.MAX_SAFE_INTEGER / 2 + sent.length : sent.length;
}

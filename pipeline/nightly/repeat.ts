import { setTimeout as sleep } from "node:timers/promises";

/** Starts `work` once every interval until `stop`, whatever it throws. Runs never overlap. */
export async function repeat(
  work: () => Promise<void>,
  milliseconds: number,
  stop: AbortSignal,
  onFailure: (error: unknown) => void,
): Promise<void> {
  while (!stop.aborted) {
    const start = performance.now();
    await work().catch((error: unknown) => stop.aborted || onFailure(error));
    // A run that took too long skips its turns, so that a slow estate is not built back to back.
    const rest = milliseconds - ((performance.now() - start) % milliseconds);
    await sleep(rest, undefined, { signal: stop }).catch(() => undefined);
  }
}

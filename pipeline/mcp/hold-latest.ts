import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openHost, type PublishedHost } from "../host/open-host.ts";
import { SERVER_LIMITS } from "../host/run-sql.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** The published snapshot of an output folder, for a process that outlives many. */
export interface LatestHolder {
  /** The same object until the next publish, with all that it has decoded; undefined where none can be opened. */
  readonly snapshot: () => Promise<Snapshot | undefined>;
  /** Works on one snapshot. Work that fails across a publish, which may have retired its files, is done again. */
  readonly use: <Result>(
    work: (host: PublishedHost) => Promise<Result>,
    isFailure?: (result: Result) => boolean,
  ) => Promise<Result>;
}

interface Held {
  readonly record: string | undefined;
  readonly host: Promise<PublishedHost>;
}

const MOST_TRIES = 4;

/** `fromState` draws on the server's state folder, which need not be the one that the build named. */
export function holdLatest(outFolder: string, fromState?: () => Promise<Partial<PublishedHost>>): LatestHolder {
  let held: Held | undefined;

  // Not asynchronous: two reads that overtook each other would bring an old snapshot back.
  function readRecord(): string | undefined {
    try {
      return readFileSync(join(outFolder, "latest.json"), "utf8");
    } catch {
      return undefined;
    }
  }

  function hold(): Held {
    const record = readRecord();
    if (held && held.record === record) return held;
    const opening = {
      record,
      host: openHost(outFolder, Date.now, SERVER_LIMITS).then(async (host) => ({
        ...host,
        ...(await fromState?.()),
      })),
    };
    // A folder that is still being copied can become whole without a new record.
    opening.host.catch(() => held === opening && (held = undefined));
    return (held = opening);
  }

  const use: LatestHolder["use"] = async (work, isFailure = () => false) => {
    for (let tries = 1; ; tries++) {
      const { record, host } = hold();
      const isFinal = (): boolean => tries === MOST_TRIES || record === readRecord();
      try {
        const result = await work(await host);
        if (!isFailure(result) || isFinal()) return result;
      } catch (error) {
        if (isFinal()) throw error;
      }
    }
  };

  return { use, snapshot: async () => use(async (host) => host.snapshot).catch(() => undefined) };
}

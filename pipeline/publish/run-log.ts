import type { Config } from "../../schemas/config.ts";
import type { Estate } from "../../schemas/estate.ts";
import type { Latest, StageStatus } from "../../schemas/manifest.ts";
import type { Tables } from "../../schemas/tables.ts";
import { readVersion } from "../sources/read-version.ts";
import { sha256 } from "../sources/sha256.ts";
import { messageOf } from "../text/message-of.ts";
import type { SnapshotFacts } from "./seal-snapshot.ts";

export interface Progress {
  readonly started: (step: string) => void;
  readonly advanced: (done: number, total: number) => void;
  readonly finished: (step: string, milliseconds: number) => void;
  readonly waiting?: (message: string) => void;
}

type Work<Result> = () => Result | Promise<Result>;

/** Keeps the clock and each stage's status, so that the stages need neither. */
export interface RunLog {
  /** Its failure ends the run. */
  readonly required: <Result>(step: string, work: Work<Result>) => Promise<Result>;
  /** Its failure degrades the snapshot. Gives undefined then, and when it is not wanted. */
  readonly optional: <Result>(step: string, wanted: boolean, work: Work<Result>) => Promise<Result | undefined>;
  readonly degrade: (step: string, failures: readonly string[]) => void;
  readonly facts: (estate: Estate, config: Config, tables: Tables) => SnapshotFacts;
  readonly record: (estate: Estate) => Latest["run"];
}

const STAGES = ["extract", "merge", "enrich", "reachability", "vectors", "layout", "write", "learning"];

export function startRunLog(progress: Progress): RunLog {
  const statuses = new Map<string, Omit<StageStatus, "name">>();
  const milliseconds: Record<string, number> = {};

  const required: RunLog["required"] = async (step, work) => {
    const start = performance.now();
    progress.started(step);
    const result = await work();
    milliseconds[step] = Math.round(performance.now() - start);
    progress.finished(step, milliseconds[step]);
    return result;
  };

  return {
    required,
    async optional(step, wanted, work) {
      try {
        if (wanted) return await required(step, work);
        statuses.set(step, { status: "skipped", message: "Left out by --graph-only." });
      } catch (error) {
        statuses.set(step, { status: "failed", message: withoutFolders(messageOf(error)) });
      }
      return undefined;
    },
    degrade(step, failures) {
      if (failures.length > 0)
        statuses.set(step, {
          status: "degraded",
          message: withoutFolders(failures.join("; ").replaceAll(".; ", ". ")),
        });
    },
    facts: (estate, config, tables) => ({
      repos: estate.repos.map(({ name, commit }) => ({ name, commit })),
      configDigest: configDigest(config),
      // A step that only some estates have is listed where it failed.
      stages: [...new Set([...STAGES, ...statuses.keys()])].map((name) => ({
        name,
        status: "ok",
        ...statuses.get(name),
      })),
      rows: Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, rows.length])),
    }),
    record: (estate) => ({
      version: readVersion(),
      finishedAt: new Date().toISOString(),
      folders: Object.fromEntries(estate.repos.map(({ name, folder }) => [name, folder])),
      forges: Object.fromEntries(estate.repos.flatMap(({ name, forge }) => (forge ? [[name, forge]] : []))),
      milliseconds,
    }),
  };
}

/** The manifest is published, so a path that Node quotes in an error keeps only its last part. */
function withoutFolders(message: string): string {
  return message.replace(/(['"])(?:file:\/\/|[A-Za-z]:)?[\\/][^'"\n]*[\\/]([^'"\n]*)\1/g, "$1$2$1");
}

/** Where the repositories lie and are hosted, how long snapshots last, where documents are and how the file introduces itself change no graph. */
export function configDigest(config: Config): string {
  const settings = {
    ...config,
    $schema: undefined,
    version: undefined,
    repos: undefined,
    forges: undefined,
    nightly: undefined,
    learning: undefined,
    mcp: undefined,
    docs: undefined,
  };
  return sha256(JSON.stringify(settings));
}

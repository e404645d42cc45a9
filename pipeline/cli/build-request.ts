import { join, resolve } from "node:path";
import type { RunRequest } from "../run.ts";
import { detectRepos } from "../sources/detect-repos.ts";
import { findConfig } from "../sources/find-config.ts";
import { locateRepos } from "../sources/locate-repos.ts";
import { readBaseline } from "../sources/read-baseline.ts";
import { requireVouched } from "../sources/vouch-repos.ts";
import { givenImports } from "./given-imports.ts";
import type { ImportFlags } from "./import-options.ts";
import { defaultWorkers } from "./workers-option.ts";

interface BuildFlags extends ImportFlags {
  readonly config?: string;
  readonly out: string;
  readonly cache?: string;
  readonly workers?: number;
  readonly refreshGraphify?: true;
}

/** What `build`, `nightly` and `learning backfill` all take from their flags and the configuration. */
export function buildRequest(
  dirs: readonly string[],
  flags: BuildFlags,
  warn?: (warning: string) => void,
): Omit<RunRequest, "embedder" | "graphOnly"> {
  const found = findConfig(flags.config);
  const { config, home } = found;
  const repos =
    dirs.length > 0
      ? locateRepos(dirs, process.cwd())
      : locateRepos(config.repos?.length ? config.repos : detectRepos(home), home);
  const imports = givenImports(flags, repos);
  const refresh: RunRequest["refresh"] = async (checkouts) => {
    const { refreshGraphify } = await import("../sources/imports/refresh-graphify.ts");
    for (const warning of await refreshGraphify(checkouts, { config, imports }, process.env)) warn?.(warning);
  };
  return {
    repos,
    imports,
    ...(dirs.length === 0 && { admit: () => requireVouched(found, process.env) }),
    ...(flags.refreshGraphify && { refresh }),
    config,
    baseline: readBaseline(home),
    outFolder: resolve(flags.out),
    cacheFolder: resolve(flags.cache ?? join(flags.out, "cache")),
    workers: flags.workers ?? defaultWorkers(),
  };
}

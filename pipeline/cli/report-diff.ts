import { existsSync, realpathSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Diff } from "../../schemas/answers/diff.ts";
import { BASELINE_FILE } from "../../schemas/baseline.ts";
import { ImportKind } from "../../schemas/imports.ts";
import { UserError } from "../../schemas/user-error.ts";
import { type Gate, GATES } from "../diff/gates.ts";
import { gatherRepos } from "../diff/gather-repos.ts";
import { openSide } from "../diff/open-side.ts";
import { localToday } from "../docs/loops/days.ts";
import { compareSnapshots } from "../query/diff/compare-snapshots.ts";
import { diffMarkdown } from "../report/diff-markdown.ts";
import { diffSarif } from "../report/diff-sarif.ts";
import { printable, printableJson } from "../report/printable.ts";
import { readBaseline } from "../sources/read-baseline.ts";
import { findConfig } from "../sources/find-config.ts";
import { isInside } from "../sources/is-inside.ts";
import { readVersion } from "../sources/read-version.ts";
import { runGit } from "../sources/run-git.ts";
import { vouchRepos } from "../sources/vouch-repos.ts";
import { givenImports } from "./given-imports.ts";
import type { ImportFlags } from "./import-options.ts";
import { print } from "./print.ts";
import { showProgress } from "./show-progress.ts";

export interface DiffOptions extends ImportFlags {
  readonly base?: string;
  readonly with?: ReadonlyMap<string, string>;
  readonly config?: string;
  readonly out: string;
  readonly cache?: string;
  readonly workers: number;
  readonly format: "markdown" | "json" | "sarif";
  readonly json?: true;
  readonly markdownFile?: string;
  readonly sarifFile?: string;
  readonly failOn?: readonly Gate[];
}

interface Compared {
  readonly diff: Diff;
  /** Where each checked-out repository lies in its work tree. */
  readonly roots: ReadonlyMap<string, string>;
}

const GATE_FAILED = 1;

export async function reportDiff(paths: readonly string[], options: DiffOptions): Promise<void> {
  const { diff, roots } =
    options.base === undefined ? await twoSnapshots(paths, options) : await workTrees(paths, options.base, options);
  const reports = {
    markdown: (): string => `${diffMarkdown(diff).trimEnd()}\n`,
    json: (): string => `${printableJson(diff)}\n`,
    sarif: (): string => `${printableJson(diffSarif(diff, { version: readVersion(), roots }))}\n`,
  };
  if (options.markdownFile !== undefined) await save(options.markdownFile, reports.markdown());
  if (options.sarifFile !== undefined) await save(options.sarifFile, reports.sarif());

  const failed = (options.failOn ?? []).filter((gate) => GATES[gate](diff) > 0);
  // Before printing, since a reader that closes the pipe ends the process.
  if (failed.length > 0) process.exitCode = GATE_FAILED;
  await print([reports[options.json ? "json" : options.format]()]);
  for (const name of diff.missingRepos) process.stderr.write(`warning: ${printable(name)} was not compared.\n`);
  for (const gate of failed) process.stderr.write(`Failed by --fail-on ${gate}: ${GATES[gate](diff)}.\n`);
}

async function twoSnapshots(paths: readonly string[], options: DiffOptions): Promise<Compared> {
  const [a, b, extra] = paths;
  if (a === undefined || b === undefined || extra !== undefined) {
    throw new UserError(
      "`diff` needs two snapshots, or `--base`.",
      "Run `throughline diff OLD NEW`, or `throughline diff --base origin/main [DIR...]` for a working tree.",
    );
  }
  const stray = (["with", "config", "cache", ...ImportKind.options] as const).find(
    (flag) => options[flag] !== undefined,
  );
  if (stray) throw new UserError(`\`--${stray}\` does nothing for two snapshots.`, "Leave it out, or add `--base`.");
  const base = await openSide(a, options.out);
  const head = await openSide(b, options.out);
  const diff = await compareSnapshots(base, head, { today: localToday() });
  return { diff, roots: new Map(head.manifest.repos.map(({ name }) => [name, ""])) };
}

async function workTrees(dirs: readonly string[], baseRef: string, options: DiffOptions): Promise<Compared> {
  const found = findConfig(options.config);
  const { config, file, home } = found;
  const isOfChange = dirs.length === 0 || dirs.some((dir) => overlaps(dir, home));
  const { repos, refused } = isOfChange ? await vouchRepos(found, baseRef) : { repos: config.repos ?? [], refused: [] };
  const gathered = await gatherRepos(dirs, repos, { home, cwd: process.cwd() });

  const { runDiff } = await import("../run-diff.ts");
  const request = {
    ...gathered,
    config,
    imports: givenImports(options, gathered.repos),
    baseline: readBaseline(home),
    settingsFiles: [file, join(home, BASELINE_FILE)].filter(existsSync),
    baseRef,
    companions: options.with ?? new Map<string, string>(),
    outFolder: resolve(options.out),
    cacheFolder: resolve(options.cache ?? join(options.out, "cache")),
    workers: options.workers,
  };
  const progress = showProgress();
  const diff = await runDiff(request, progress).finally(progress.stop);
  diff.notes.push(...refused.map((place) => `${place} was not read: only the change's own configuration names it.`));

  const roots = new Map<string, string>();
  for (const repo of gathered.repos) {
    if (repo.kind !== "folder" || !gathered.changing.has(repo.name)) continue;
    const prefix = await runGit(repo.folder, ["rev-parse", "--show-prefix"]);
    roots.set(repo.name, prefix.ok ? prefix.output.trimEnd() : "");
  }
  return { diff, roots };
}

function overlaps(a: string, b: string): boolean {
  const [one, other] = [a, b].map((folder) => (existsSync(folder) ? realpathSync(folder) : resolve(folder)));
  return isInside(one!, other!) || isInside(other!, one!);
}

async function save(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
}

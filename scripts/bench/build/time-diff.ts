import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openHost } from "../../../pipeline/host/open-host.ts";
import { detectRepos } from "../../../pipeline/sources/detect-repos.ts";
import { isInside } from "../../../pipeline/sources/is-inside.ts";
import { locateRepos } from "../../../pipeline/sources/locate-repos.ts";
import { readConfig } from "../../../pipeline/sources/read-config.ts";
import { CONFIG_FILE } from "../../../schemas/config.ts";
import type { Latest } from "../../../schemas/manifest.ts";
import { against, type Bench, build, buildName, emptyFolder, freshCopy, git, type Result, told } from "./bench.ts";
import { figuresOf, measure, type Sample } from "./measure.ts";

interface Body {
  readonly name: string;
  readonly file: string;
  /** From 1. */
  readonly line: number;
  readonly lastLine: number;
}

/** An edit costs one file in C# and may cost a project in TypeScript, so each has a row. */
const LANGUAGES = [
  { language: "C#", files: /\.cs$/, call: "System.Console.WriteLine" },
  { language: "TypeScript", files: /\.tsx?$/, call: "console.log" },
];
/** From a method's first line to the brace that opens its body, and the end of that line. */
const HEAD = /^[^{};]*\)[^{};=]*\{\r?\n/;

/** Each run builds a git copy from cold, adds a statement to another method, and times the first diff after that. */
export async function timeDiff(given: Bench, estate: string): Promise<Result> {
  const bench = { ...given, graphOnly: true };
  const copy = freshCopy(bench, estate);
  for (const folder of reposOf(copy)) commitAll(folder);
  const cold: Sample[] = [];
  const diffs = new Map<string, Sample[]>();
  const notes: string[] = [];
  for (let run = 0; run < bench.runs; run++) {
    const out = emptyFolder(bench, "out");
    cold.push(await build(bench, copy, out));
    const bodies = await bodiesIn(out);
    for (const { language, files, call } of LANGUAGES) {
      const own = bodies.filter(({ file }) => files.test(file));
      const start = Math.floor((own.length * (run + 0.5)) / bench.runs);
      const edit = firstEdit([...own.slice(start), ...own.slice(0, start)], `${call}("edit ${run}");\n`);
      if (!edit) continue;
      const { body, before, after } = edit;
      writeFileSync(body.file, after, "latin1");
      const { sample, stdout } = await measure([...bench.throughline, "diff", "--base", "HEAD", "--out", out], copy);
      writeFileSync(body.file, before, "latin1");
      if (!stdout.includes(body.name)) throw new Error(`The diff does not name ${body.name}:\n${stdout}`);
      diffs.set(language, [...(diffs.get(language) ?? []), told(`diff of ${body.name}`, sample)]);
      notes.push(`Edited ${body.name} (${language}): ${sample.seconds.toFixed(2)} s`);
    }
  }
  if (diffs.size === 0) throw new Error(`${estate} has no C# or TypeScript method to edit.`);
  const base = { name: buildName(bench), ...figuresOf(cold) };
  const rows = [...diffs].map(([language, runs]) => against({ name: `diff, ${language}`, ...figuresOf(runs) }, base));
  return { scenario: "diff", estate, rows: [base, ...rows], notes };
}

function reposOf(copy: string): string[] {
  const file = join(copy, CONFIG_FILE);
  const { repos } = existsSync(file) ? readConfig(file) : {};
  return locateRepos(repos?.length ? repos : detectRepos(copy), copy).map((repo) => {
    if (repo.kind === "folder" && (repo.folder === copy || isInside(copy, repo.folder))) return repo.folder;
    throw new Error(`The repository ${repo.name} is outside the estate's folder, so there is no copy of it to edit.`);
  });
}

function commitAll(folder: string): void {
  // The `.git` file of a work tree or submodule leads to the original, which must not get the commit.
  if (statSync(join(folder, ".git"), { throwIfNoEntry: false })?.isFile()) rmSync(join(folder, ".git"));
  git(folder, "init");
  git(folder, "add", "--all");
  git(folder, "commit", "--allow-empty", "--no-verify", "--message=Base");
}

async function bodiesIn(out: string): Promise<Body[]> {
  const { run }: Latest = JSON.parse(readFileSync(join(out, "latest.json"), "utf8"));
  const { snapshot } = await openHost(out);
  const [symbols, files] = [await snapshot.rows("symbols"), await snapshot.rows("files")];
  return (await snapshot.rows("declarations")).flatMap(({ symbol, file, line, end_line: lastLine }) => {
    const [{ kind, name, origin }, { repo, path, role }] = [symbols[symbol]!, files[file]!];
    if ((kind !== "method" && kind !== "function") || origin !== null || role !== "source") return [];
    return [{ name, file: join(run.folders[repo]!, path), line, lastLine }];
  });
}

/** Latin-1 keeps the bytes of any encoding as they are. */
function firstEdit(
  bodies: readonly Body[],
  statement: string,
): { body: Body; before: string; after: string } | undefined {
  for (const body of bodies) {
    const before = readFileSync(body.file, "latin1");
    const lines = before.split(/(?<=\n)/);
    const head = HEAD.exec(lines.slice(body.line - 1, body.lastLine).join(""))?.[0];
    if (head === undefined) continue;
    const at = lines.slice(0, body.line - 1).join("").length + head.length;
    return { body, before, after: before.slice(0, at) + statement + before.slice(at) };
  }
  return undefined;
}

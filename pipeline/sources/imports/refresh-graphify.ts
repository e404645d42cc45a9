import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Config } from "../../../schemas/config.ts";
import type { Repo } from "../../../schemas/estate.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { maskSecrets } from "../mask-secrets.ts";
import { findImports, type GivenImport } from "./find-imports.ts";

/** The only file that `graphify update FOLDER` writes a graph to. */
const GRAPH = /(^|\/)graphify-out\/graph\.json$/;
const MINUTES = 15;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const MAX_CAUSE = 200;

/** Runs the installed program for each Graphify import, and gives a warning for each that stays as it was. */
export async function refreshGraphify(
  repos: readonly Pick<Repo, "name" | "folder">[],
  request: { readonly config: Config; readonly imports?: readonly GivenImport[] },
  environment: NodeJS.ProcessEnv,
): Promise<string[]> {
  const { imports, missingImports } = findImports(repos, request.config, request.imports);
  const graphs = [...imports, ...missingImports].filter(({ kind }) => kind === "graphify");
  if (graphs.length === 0) {
    throw new UserError(
      "`--refresh-graphify` has no graph to refresh.",
      'Name one with `--graphify REPO/graphify-out/graph.json`, or under "imports". It need not exist yet.',
    );
  }
  const warnings: string[] = [];
  for (const graph of graphs) {
    const folder = folderOf(graph.name, repos.find(({ name }) => name === graph.repo)?.folder);
    const cause =
      folder === undefined
        ? "Only a graphify-out/graph.json inside the repository can be refreshed."
        : await update(folder, environment);
    if (cause === undefined) continue;
    const rest = "size" in graph ? " The file that is there was used." : "";
    warnings.push(`${graph.name} of ${graph.repo} was not refreshed. ${cause}${rest}`);
  }
  return warnings;
}

/** The folder to scan. A link on the way could make the program read or write outside the repository. */
function folderOf(name: string, repo: string | undefined): string | undefined {
  if (repo === undefined || !GRAPH.test(name)) return undefined;
  const file = join(realpathSync(repo), name);
  const folder = dirname(dirname(file));
  const isPlain = [folder, dirname(file), file].every((path) => !existsSync(path) || realpathSync(path) === path);
  return isPlain && existsSync(folder) ? folder : undefined;
}

/** `update` parses code only, so it needs no model and no key. Gives the cause of a failure. */
function update(cwd: string, environment: NodeJS.ProcessEnv): Promise<string | undefined> {
  // Looked up here, because a relative entry of PATH, and on Windows the working folder, would be the repository.
  const program = (environment["PATH"] ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, process.platform === "win32" ? "graphify.exe" : "graphify"))
    .find((file) => existsSync(file));
  if (program === undefined) return Promise.resolve("graphify is not installed.");
  const env = Object.fromEntries(
    Object.entries(environment).filter(([name]) => !/^(THROUGHLINE_.*|GRAPHIFY_OUT)$/.test(name)),
  );
  const limits = { timeout: MINUTES * 60_000, killSignal: "SIGKILL", maxBuffer: MAX_OUTPUT_BYTES } as const;
  return new Promise((resolve) => {
    const { stdin } = execFile(
      program,
      ["update", "."],
      { cwd, env, windowsHide: true, ...limits },
      (error, _, said) => {
        const last = maskSecrets(said.trim().split("\n").at(-1) ?? "").slice(0, MAX_CAUSE);
        if (!error) resolve(undefined);
        else if (error.killed) resolve(`graphify did not finish in ${MINUTES} minutes.`);
        else resolve(`graphify failed with ${error.code ?? error.signal}${last ? `: ${JSON.stringify(last)}` : ""}.`);
      },
    );
    stdin?.on("error", () => undefined).end();
  });
}

import type { Baseline } from "../../schemas/baseline.ts";
import type { Config } from "../../schemas/config.ts";
import type { Estate, Repo } from "../../schemas/estate.ts";
import { codeDigest } from "../sources/code-digest.ts";
import { referencedFiles } from "../sources/imports/referenced-files.ts";
import { runGit } from "../sources/run-git.ts";
import { sha256 } from "../sources/sha256.ts";
import type { Embedder } from "../vectors/embeddings.ts";

interface GraphSettings {
  readonly config: Config;
  readonly baseline?: Baseline;
}

/** All that decides a snapshot, beside the estate and our own code. */
export interface BuildSettings extends GraphSettings {
  readonly embedder?: Embedder;
  readonly graphOnly: boolean;
}

interface InputDigests {
  /** Equal only where a build would give the same snapshot. */
  readonly inputs: string;
  readonly graphInputs: string;
}

/** Taken at load, since that is the code that runs. */
const CODE = codeDigest();

export async function digestInputs(request: BuildSettings, estate: Estate): Promise<InputDigests> {
  const { graphOnly, embedder } = request;
  const graphInputs = digestGraphInputs(request, estate);
  const commits = estate.repos.map(({ commit }) => commit);
  const later = graphOnly ? null : [embedder?.model, await Promise.all(estate.repos.map(digestHistory))];
  return { inputs: sha256(JSON.stringify([graphInputs, commits, later])), graphInputs };
}

/** Equal only where the graph and its findings would be. Contents count, and neither commits nor file times do. */
export function digestGraphInputs({ config, baseline }: GraphSettings, estate: Estate): string {
  // What is not named counts, so that a new setting or a new part of the estate cannot be forgotten.
  const inputs = {
    ...estate,
    repos: estate.repos.map((repo) => ({ ...repo, folder: undefined, commit: undefined, forge: undefined })),
    files: estate.files.map(({ key, language, role, hash }) => `${hash} ${language} ${role} ${key}`),
    imports: estate.imports
      .flatMap((file) => (file.kind === "openapi" ? referencedFiles(file) : file))
      .map(({ kind, repo, name, project, hash }) => ({ kind, repo, name, project, hash })),
    corpus: estate.corpus?.files,
  };
  return sha256(JSON.stringify([CODE, inputs, { ...config, repos: undefined, nightly: undefined }, baseline]));
}

/** Under one commit, a deeper fetch adds history and `.mailmap` renames its authors. Without diffs the walk is quick. */
async function digestHistory({ folder, commit }: Repo): Promise<string | null> {
  if (commit === null) return null;
  const log = await runGit(folder, ["log", "--no-color", "--encoding=UTF-8", "--format=%H %P %aN %aE", commit, "--"]);
  return log.ok ? sha256(log.output) : null;
}

import { createHash } from "node:crypto";
import type { Estate } from "../../schemas/estate.ts";
import type { RunRequest } from "../run.ts";
import { referencedFiles } from "../sources/imports/referenced-files.ts";
import { codeDigest } from "../sources/code-digest.ts";

/** Settings that change nothing in a snapshot. Any other counts, so that a new one cannot be forgotten. */
const IGNORED = new Set(["repos", "outFolder", "cacheFolder", "stateFolder", "workers", "keep", "nightly"]);

/** Taken at load, since that is the code that runs. */
const CODE = codeDigest();

/** Equal only where a build would give the same snapshot. Contents count, because a local folder may have no commit. */
export function digestInputs(request: RunRequest, estate: Estate): string {
  const inputs = {
    ...estate,
    repos: estate.repos.map((repo) => ({ ...repo, folder: undefined })),
    files: estate.files.map((file) => ({ ...file, text: undefined })),
    imports: estate.imports
      .flatMap((file) => (file.kind === "openapi" ? referencedFiles(file) : file))
      .map(({ kind, repo, name, hash }) => ({ kind, repo, name, hash })),
    corpus: estate.corpus?.files,
    settings: relevant({ ...request, imports: undefined, config: relevant(request.config) }),
  };
  return createHash("sha256").update(CODE).update(JSON.stringify(inputs)).digest("hex");
}

function relevant(settings: object): object {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !IGNORED.has(key)));
}

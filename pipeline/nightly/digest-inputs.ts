import { createHash } from "node:crypto";
import type { Estate } from "../../schemas/estate.ts";
import type { RunRequest } from "../run.ts";
import { readVersion } from "../sources/read-version.ts";

/** Equal only where a build would give the same snapshot. Contents count, because a local folder may have no commit. */
export function digestInputs({ config, graphOnly }: RunRequest, estate: Estate): string {
  const inputs = {
    version: readVersion(),
    graphOnly,
    config: { ...config, repos: undefined, nightly: undefined },
    ...estate,
    repos: estate.repos.map((repo) => ({ ...repo, folder: undefined })),
    files: estate.files.map((file) => ({ ...file, text: undefined })),
  };
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
}

import { runGit } from "./run-git.ts";

/** The full id of the commit that a ref names in a clone, if it has one. */
export async function resolveCommit(folder: string, ref: string): Promise<string | undefined> {
  const result = await runGit(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  return result.ok ? /^[0-9a-f]+$/.exec(result.output.trim())?.[0] : undefined;
}

/** A CI checkout has its branches only as those of `origin`. */
export async function findRef(folder: string, ref: string): Promise<string | undefined> {
  return (await resolveCommit(folder, ref)) ?? resolveCommit(folder, `origin/${ref}`);
}

import picomatch from "picomatch";
import { plainGlob } from "../text/plain-glob.ts";

/** A glob may start at the repository's name or inside it, and a folder stands for all that it holds. */
export function matchPaths(
  globs: readonly string[] = [],
): (file: { readonly repo: string; readonly path: string }) => boolean {
  if (globs.length === 0) return () => false;
  const patterns = globs.map((glob) => plainGlob(glob).replace(/\/$/, "")).flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(patterns.filter(Boolean), { dot: true, nonegate: true });
  return ({ repo, path }) => matches(path) || matches(`${repo}/${path}`);
}

import { hasWildcard, matchGlob } from "../../text/match-glob.ts";
import { joinPath } from "./join-path.ts";

export function compileGlob(written: string): (path: string) => boolean {
  return matchGlob(joinPath(written));
}

/** Sorts the closest first: more segments, then more characters in plain segments, then fewer wildcards. */
export function compareGlobs(a: string, b: string): number {
  const [first, second] = [closeness(a), closeness(b)];
  return second.segments - first.segments || second.plain - first.plain || first.wildcards - second.wildcards;
}

function closeness(glob: string): { segments: number; plain: number; wildcards: number } {
  const segments = joinPath(glob).split("/");
  const plain = segments.filter((segment) => !hasWildcard(segment)).join("").length;
  return { segments: segments.length, plain, wildcards: glob.match(/[*?]/g)?.length ?? 0 };
}

/** What is left of a glob inside a folder: none if it cannot match there, several where `**` may or may not go on. */
export function globsInside(folder: string, glob: string): string[] {
  let rests = [joinPath(glob)];
  for (const name of folder.split("/").filter(Boolean)) rests = [...new Set(rests.flatMap((it) => enter(name, it)))];
  return rests;
}

function enter(name: string, glob: string): string[] {
  const rests: string[] = [];
  const segments = glob.split("/");
  for (const [index, segment] of segments.entries()) {
    const rest = segments.slice(index + 1);
    const deep = segment.indexOf("**");
    if (deep !== -1 && compileGlob(`${segment.slice(0, deep)}*`)(name)) {
      rests.push([segment.slice(deep), ...rest].join("/"));
    }
    if (segment === "**") continue;
    if (rest.length > 0 && compileGlob(segment)(name)) rests.push(rest.join("/"));
    break;
  }
  return rests;
}

import type { Config } from "../../schemas/config.ts";
import type { Estate } from "../../schemas/estate.ts";
import type { Origin } from "../../schemas/shards.ts";
import { isNativeLanguage } from "../../schemas/vocabulary.ts";
import { configDigest } from "../publish/run-log.ts";
import { joined } from "../report/phrases.ts";
import { extractorDigest } from "../sources/code-digest.ts";
import { readVersion } from "../sources/read-version.ts";
import { sha256 } from "../sources/sha256.ts";

export function originOf({ repos, files }: Estate, config: Config): Origin {
  // Files in other languages are read only where an import covers them, and a shard needs no imports.
  const extracted = files.filter(({ language }) => language === null || isNativeLanguage(language));
  return {
    version: readVersion(),
    code: extractorDigest(),
    // Imports are joined by `assemble` alone.
    configDigest: configDigest({ ...config, imports: undefined }),
    repos: repos.map(({ name, commit }) => {
      const own = extracted.filter(({ repo }) => repo === name).map(({ path, role, hash }) => [path, role, hash]);
      return { name, commit, sources: sha256(JSON.stringify(own)) };
    }),
  };
}

/** How something was made that does not fit here, to follow "was made". The first cause may explain the later ones. */
export function mismatch(made: Origin, here: Origin): string | undefined {
  if (made.version !== here.version) return `by throughline ${made.version}, and this is ${here.version}`;
  if (made.code !== here.code) return `by another build of throughline ${made.version}, or with other libraries`;
  if (made.configDigest !== here.configDigest) return "with another configuration";
  if (namesIn(made) !== namesIn(here)) return `from the repositories ${namesIn(made)}, and here are ${namesIn(here)}`;
  const changes = made.repos.flatMap(({ name, commit, sources }, index) => {
    const now = here.repos[index];
    if (sources === now?.sources) return [];
    const moved = commit && now?.commit && commit !== now.commit && [commit.slice(0, 12), now.commit.slice(0, 12)];
    return moved ? `${name} was at ${moved[0]} and is at ${moved[1]}` : `the files of ${name} differ`;
  });
  return changes.length > 0 ? `from other sources: ${joined(changes)}` : undefined;
}

function namesIn({ repos }: Origin): string {
  return joined(repos.map(({ name }) => name));
}

import type { Estate } from "../../schemas/estate.ts";
import type { ImportFile, ImportName } from "../../schemas/imports.ts";
import { committedImport } from "../sources/imports/committed-import.ts";
import { compareImports, findImports } from "../sources/imports/find-imports.ts";
import type { EstateRequest } from "../sources/read-estate.ts";
import type { Pair } from "./pair.ts";

export interface SideImports {
  readonly base: Estate["imports"];
  readonly head: Estate["imports"];
  readonly notes: readonly string[];
}

/**
 * An index, a graph or a log describes one version, so it counts only where both sides are that version. An OpenAPI
 * document is a contract: each side has its own where git tracks it, and both have the one on disk where it does not.
 */
export async function importsOfSides(
  pairs: readonly Pair[],
  request: Pick<EstateRequest, "config" | "imports">,
): Promise<SideImports> {
  const { imports, missingImports } = findImports(pairs, request.config, request.imports);
  const sides = { base: [] as ImportFile[], head: [] as ImportFile[] };
  const oneSided: ImportName[] = [];
  for (const pair of pairs) {
    for (const file of imports.filter(({ repo }) => repo === pair.name)) {
      if (pair.base === pair.head) {
        sides.base.push(file);
        sides.head.push(file);
      } else if (file.kind === "openapi") {
        sides.base.push(await versionOf(file, pair.folder, pair.base));
        sides.head.push(await versionOf(file, pair.folder, pair.head));
      } else oneSided.push(file);
    }
  }
  return {
    base: sides.base.toSorted(compareImports),
    head: sides.head.toSorted(compareImports),
    notes: [
      ...note("These imports describe only one version of a changed repository, so neither side has them", oneSided),
      ...note("These imports are not here, so neither side has them", missingImports),
    ],
  };
}

async function versionOf(file: ImportFile, folder: string, commit: string | undefined): Promise<ImportFile> {
  return (commit === undefined ? undefined : await committedImport(file, folder, commit)) ?? file;
}

function note(lead: string, names: readonly ImportName[]): string[] {
  return names.length > 0 ? [`${lead}: ${names.map(({ repo, name }) => `${repo}/${name}`).join(", ")}.`] : [];
}

import { FAILED_ITEM } from "../../../schemas/imports.ts";
import { cell } from "../../graph/cell.ts";
import type { Side } from "./load-side.ts";

export interface ImportDifference {
  /** Imports that one side lacks, or that describe a file on one side only. */
  readonly unlike: readonly string[];
  /** Whether what the file declares can differ between the sides with no edit to the file. */
  readonly isArtefact: (side: Side, file: number) => boolean;
}

/** Tells what only an import's presence, or its age, makes different. */
export async function compareImports(base: Side, head: Side): Promise<ImportDifference> {
  const [before, after] = await Promise.all([importsOf(base), importsOf(head)]);
  const oneSided = new Set([...before, ...after].filter((key) => before.has(key) !== after.has(key)));
  const unlike = new Set(oneSided);
  const artefacts = new Set<string>();
  for (const [side, other] of [
    [base, head],
    [head, base],
  ] as const) {
    const twins = new Map(Array.from(other.files.hash, (_, file) => [other.fileKey(file), file]));
    const { repo, path, hash, lines, imported_from } = side.files;
    for (let file = 0; file < hash.length; file++) {
      const kind = cell(imported_from, file);
      if (kind === null) continue;
      const [key, twin] = [side.fileKey(file), twins.get(side.fileKey(file))];
      const origin = keyOf(kind, cell(repo, file), cell(path, file));
      if (twin !== undefined && other.files.imported_from[twin] !== kind) unlike.add(origin);
      // Without its source, an import is all that is known of a file.
      const isUnedited = twin !== undefined && cell(lines, file) > 0 && other.files.hash[twin] === hash[file];
      if (twin === undefined ? oneSided.has(origin) : isUnedited && kind !== "openapi") artefacts.add(key);
    }
  }
  return { unlike: [...unlike], isArtefact: (side, file) => artefacts.has(side.fileKey(file)) };
}

async function importsOf({ snapshot }: Side): Promise<Set<string>> {
  const rows = await snapshot.rows("imports");
  return new Set(
    rows.filter(({ item }) => item !== FAILED_ITEM).map(({ kind, repo, name }) => keyOf(kind, repo, name)),
  );
}

/** An OpenAPI document stands alone. The files of the other kinds add up, and their names may rotate. */
function keyOf(kind: string, repo: string, name: string): string {
  return kind === "openapi" ? `${repo}/${name}` : `${kind} of ${repo}`;
}

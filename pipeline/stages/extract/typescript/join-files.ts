import type { BoundFile } from "../../../../schemas/bound.ts";
import type { FileKey } from "../../../../schemas/estate.ts";
import { compareText } from "../../../text/compare-text.ts";

/** One page can be the template of several components, each of which binds it in its own way. */
export function joinFiles(parts: readonly BoundFile[]): BoundFile[] {
  const byKey = new Map<FileKey, BoundFile>();
  for (const part of parts.toSorted((a, b) => compareText(a.file, b.file) || compareText(a.project, b.project))) {
    const earlier = byKey.get(part.file);
    byKey.set(part.file, earlier ? joined(earlier, part) : part);
  }
  return [...byKey.values()];
}

function joined(a: BoundFile, b: BoundFile): BoundFile {
  return {
    ...a,
    declarations: [...a.declarations, ...b.declarations.slice(1)],
    uses: [...a.uses, ...b.uses],
    unresolved: [...a.unresolved, ...b.unresolved],
    counts: {
      bound: a.counts.bound + b.counts.bound,
      candidates: a.counts.candidates + b.counts.candidates,
      external: a.counts.external + b.counts.external,
      unresolved: a.counts.unresolved + b.counts.unresolved,
    },
  };
}

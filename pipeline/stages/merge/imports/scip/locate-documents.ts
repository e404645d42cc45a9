import type { SourceFile } from "../../../../../schemas/estate.ts";
import type { ScipFacts } from "../../../../../schemas/scip-facts.ts";
import { groupBy } from "../../../../graph/multimap.ts";
import { baseName } from "../../../../text/base-name.ts";
import { compareText } from "../../../../text/compare-text.ts";
import { percentDecoded } from "../../../../text/percent-decoded.ts";

const SAMPLE = 200;

/** How a document's path becomes the repository's: one of the two is empty. */
interface Shift {
  readonly add: string;
  readonly strip: string;
}

/**
 * Finds the source of a document. The index's root is a folder of another machine, and may lie below or above the
 * repository's, so the shift under which most documents exist is taken. The root's name only settles a tie.
 */
export function locateDocuments(
  { documents, projectRoot }: ScipFacts,
  sources: readonly SourceFile[],
  indexName: string,
): (path: string) => SourceFile | undefined {
  const byPath = new Map(sources.map((source) => [source.path.normalize(), source]));
  const byName = groupBy(byPath.keys(), baseName);
  const step = Math.ceil(documents.length / SAMPLE);
  const votes = new Map<string, Shift & { count: number }>();
  for (const path of new Set(documents.filter((_, at) => at % step === 0).map((it) => it.path.normalize()))) {
    for (const own of byName.get(baseName(path)) ?? []) {
      const shift = shiftBetween(path, own);
      if (!shift) continue;
      const key = `${shift.add}\0${shift.strip}`;
      votes.set(key, { ...shift, count: (votes.get(key)?.count ?? 0) + 1 });
    }
  }
  const root = `${percentDecoded(projectRoot).replaceAll("\\", "/").replace(/\/$/, "")}/`.normalize();
  const support = ({ add, strip }: Shift): number =>
    strip ? -1 : add.length * (Number(root.endsWith(`/${add}`)) * 2 + Number(indexName.startsWith(add)));
  const [best] = [...votes.values()].toSorted(
    (a, b) =>
      b.count - a.count ||
      support(b) - support(a) ||
      a.add.length - b.add.length ||
      compareText(a.add + a.strip, b.add + b.strip),
  );
  return (written) => {
    const path = written.normalize();
    return best && path.startsWith(best.strip) ? byPath.get(best.add + path.slice(best.strip.length)) : undefined;
  };
}

function shiftBetween(path: string, own: string): Shift | undefined {
  if (`/${own}`.endsWith(`/${path}`)) return { add: own.slice(0, -path.length), strip: "" };
  return path.endsWith(`/${own}`) ? { add: "", strip: path.slice(0, -own.length) } : undefined;
}

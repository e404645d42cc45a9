import type { SymbolId } from "../../../../schemas/expression.ts";
import type { EdgeRow, EvidenceRow } from "../../../../schemas/tables.ts";
import { Confidence, Relation } from "../../../../schemas/vocabulary.ts";
import { compareText } from "../../../text/compare-text.ts";
import type { CodeFile } from "../code/code-symbol.ts";
import type { DraftEdge } from "./draft.ts";

export interface Numbering {
  readonly symbols: ReadonlyMap<SymbolId, number>;
  readonly files: ReadonlyMap<CodeFile, number>;
}

const RELATIONS = Relation.options.toSorted(compareText);
const NO_WRAPPERS: number[] = [];

const isStronger = (a: Confidence, b: Confidence): boolean =>
  Confidence.options.indexOf(a) < Confidence.options.indexOf(b);

/** One edge for each source, target and relation, and one piece of evidence for each of its places. */
export function freezeEdges(
  drafts: Iterable<DraftEdge>,
  { symbols, files }: Numbering,
): { edges: EdgeRow[]; evidence: EvidenceRow[] } {
  const byKey = new Map<number, { edge: EdgeRow; places: EvidenceRow[] }>();
  for (const draft of drafts) {
    const [source, target, file] = [symbols.get(draft.source), symbols.get(draft.target), files.get(draft.file)];
    if (source === undefined || target === undefined || file === undefined) continue;
    const { relation, confidence, rule, runs, at } = draft;
    const key = (source * symbols.size + target) * RELATIONS.length + RELATIONS.indexOf(relation);
    let group = byKey.get(key);
    if (!group)
      byKey.set(key, (group = { edge: { edge: 0, source, target, relation, confidence, rule, runs }, places: [] }));
    const { edge, places } = group;
    if (isStronger(confidence, edge.confidence)) Object.assign(edge, { confidence, rule });
    edge.runs ||= runs;
    const via = draft.via?.flatMap((id) => symbols.get(id) ?? []) ?? NO_WRAPPERS;
    places.push({ edge: 0, file, line: at.line, col: at.column, confidence, is_use: draft.isUse ?? false, via });
  }

  const edges: EdgeRow[] = [];
  const evidence: EvidenceRow[] = [];
  for (const key of Float64Array.from(byKey.keys()).toSorted()) {
    const group = byKey.get(key);
    if (!group) continue;
    group.edge.edge = edges.length;
    let last: EvidenceRow | undefined;
    for (const place of group.places.toSorted(comparePlaces)) {
      if (last && comparePlaces(last, place) === 0) {
        // A use keeps the binder's own confidence.
        if (!last.is_use && isStronger(place.confidence, last.confidence)) last.confidence = place.confidence;
        continue;
      }
      place.edge = edges.length;
      evidence.push((last = place));
    }
    edges.push(group.edge);
  }
  return { edges, evidence };
}

export function comparePlaces(
  a: Pick<EvidenceRow, "file" | "line" | "col">,
  b: Pick<EvidenceRow, "file" | "line" | "col">,
): number {
  return a.file - b.file || a.line - b.line || a.col - b.col;
}

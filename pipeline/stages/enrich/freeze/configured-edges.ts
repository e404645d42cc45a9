import type { Relation, SymbolKind } from "../../../../schemas/vocabulary.ts";
import type { CodeIndex } from "../code/code-index.ts";
import {
  type DerivedSymbol,
  type Draft,
  type DraftEdge,
  type DraftGap,
  displayName,
  type Extent,
  extentOf,
} from "./draft.ts";

interface End {
  readonly id: string;
  readonly name: string;
  readonly kind: SymbolKind;
  readonly extent: Extent | undefined;
}

const USUAL_RELATIONS: ReadonlyMap<SymbolKind, Relation> = new Map([
  ["route", "requests"],
  ["procedure", "executes"],
  ["sql_function", "executes"],
  ["table", "reads"],
  ["view", "reads"],
]);

/** Adds the configuration's `edges`. Each closes the gaps of its kind in the symbol that it starts from. */
export function withConfiguredEdges(
  draft: Draft,
  { symbols, config }: CodeIndex,
): { draft: Draft; failures: string[] } {
  if (!config.edges?.length) return { draft, failures: [] };
  const ends: End[] = [
    ...symbols.all.map((it) => ({ id: it.id, name: displayName(it), kind: it.kind, extent: extentOf(it) })),
    ...draft.derived.map(({ id, name, kind, extents }: DerivedSymbol) => ({ id, name, kind, extent: extents[0] })),
  ];
  const failures: string[] = [];

  function find(name: string): End | undefined {
    const found = ends.filter((end) => end.id === name || end.name === name);
    if (found.length === 1) return found[0];
    const problem = found.length === 0 ? "names no symbol" : `could be any of: ${found.map(({ id }) => id).join("; ")}`;
    failures.push(
      `An entry of "edges" is left out, because "${name}" ${problem}. Give a name or an id as \`search\` prints it.`,
    );
    return undefined;
  }

  const added = config.edges.flatMap(({ from, to, relation }): DraftEdge[] => {
    const [source, target] = [find(from), find(to)];
    if (!source?.extent || !target) return [];
    const { file, ...at } = source.extent;
    const kind = relation ?? USUAL_RELATIONS.get(target.kind) ?? "calls";
    return [
      {
        source: source.id,
        target: target.id,
        relation: kind,
        confidence: "exact",
        rule: "configuration",
        runs: true,
        file,
        at,
      },
    ];
  });
  const isClosed = (gap: DraftGap): boolean =>
    added.some(({ source, relation }) => source === gap.symbol && gapKindOf(relation) === gap.kind);
  const eachEdge: Draft["eachEdge"] = (take) => {
    draft.eachEdge(take);
    for (const edge of added) take(edge);
  };
  return { draft: { ...draft, eachEdge, gaps: draft.gaps.filter((gap) => !isClosed(gap)) }, failures };
}

function gapKindOf(relation: Relation): DraftGap["kind"] {
  return relation === "requests" ? "request" : relation === "calls" ? "use" : "data";
}

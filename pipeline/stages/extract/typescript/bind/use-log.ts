import type { BoundFile, UnresolvedUse, Use } from "../../../../../schemas/bound.ts";
import type { Position, SymbolId } from "../../../../../schemas/expression.ts";
import type { Relation } from "../../../../../schemas/vocabulary.ts";
import type { Meaning } from "../resolve/meaning-of.ts";

interface Occurrence extends Position {
  readonly from: SymbolId;
  readonly name: string;
  readonly relation: Relation;
}

export interface UseLog {
  readonly record: (occurrence: Occurrence, meaning: Meaning) => void;
  readonly finish: () => Pick<BoundFile, "uses" | "unresolved" | "counts">;
}

/** A name counts once, although each variable of `const { a, b } = f()` uses `f`. */
export function useLog(): UseLog {
  const uses: Use[] = [];
  const unresolved: UnresolvedUse[] = [];
  const counts = { bound: 0, candidates: 0, external: 0, unresolved: 0 };
  // By a number made of line and column, which is cheaper than a text and seldom shared.
  const firsts = new Map<number, Occurrence[]>();
  const inOrder = (a: Position, b: Position): number => a.line - b.line || a.column - b.column;

  function record(occurrence: Occurrence, meaning: Meaning): void {
    // The key of an anonymous object is no more a symbol than a local is.
    if (meaning.kind === "local" || meaning.kind === "data") return;
    const { from, name, relation, line, column } = occurrence;
    const place = line * 256 + column;
    const near = firsts.get(place);
    const first = near?.find((it) => it.line === line && it.name === name);
    if (first?.from === from) return;
    if (meaning.kind === "estate") {
      for (const { id } of meaning.symbols) uses.push({ from, target: id, relation, line, column });
    }
    if (first) return;
    if (near) near.push(occurrence);
    else firsts.set(place, [occurrence]);
    counts[meaning.kind === "estate" ? "bound" : meaning.kind]++;
    if (meaning.kind === "unresolved") unresolved.push({ from, name, reason: meaning.reason, line, column });
  }

  return { record, finish: () => ({ uses: uses.sort(inOrder), unresolved: unresolved.sort(inOrder), counts }) };
}

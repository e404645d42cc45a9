import type { UnresolvedUse } from "../../../../../schemas/bound.ts";
import type { Position, SymbolId } from "../../../../../schemas/expression.ts";
import { placeKey } from "./place-occurrences.ts";

interface Search {
  /** The text's lines, with comments and strings blanked. */
  readonly code: readonly string[];
  /** Those of the index's declarations. */
  readonly names: ReadonlySet<string>;
  /** The places that the index accounts for. */
  readonly explained: ReadonlySet<string>;
  readonly holderAt: (at: Position) => SymbolId;
  readonly reason: string;
}

/** An indexer is silent about what it cannot type. Each such name that could be the estate's becomes a gap. */
export function findUnbound({ code, names, explained, holderAt, reason }: Search): UnresolvedUse[] {
  return code.flatMap((text, index) =>
    [...text.matchAll(/[\p{L}_$][\p{L}\p{N}\p{M}_$]*/gu)].flatMap(({ 0: name, index: offset }): UnresolvedUse[] => {
      const at = { line: index + 1, column: offset + 1 };
      return names.has(name) && !explained.has(placeKey(at)) ? [{ ...at, from: holderAt(at), name, reason }] : [];
    }),
  );
}

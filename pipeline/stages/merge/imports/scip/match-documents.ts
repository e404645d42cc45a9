import type { BoundFile } from "../../../../../schemas/bound.ts";
import type { SourceFile } from "../../../../../schemas/estate.ts";
import type { ScipDocument, ScipFacts } from "../../../../../schemas/scip-facts.ts";
import { cell } from "../../../../graph/cell.ts";
import { memoize } from "../../../../graph/multimap.ts";
import { sha256 } from "../../../../sources/sha256.ts";
import { findChange } from "./find-change.ts";
import { parseSymbol, type ScipSymbol } from "./parse-symbol.ts";
import { type Occurrence, placeOccurrences, readingsOf } from "./place-occurrences.ts";

export interface Information {
  readonly kind: number;
  readonly keyword?: string;
  readonly implemented: readonly ScipSymbol[];
  readonly definedBy?: ScipSymbol;
}

/** A document with the file that it is about. One symbol is one object, so a local is another in each document. */
export interface IndexedFile {
  readonly source: SourceFile;
  readonly lines: readonly string[];
  /** What our binder made of it, if it reads the language. */
  readonly own: BoundFile | undefined;
  readonly occurrences: readonly Occurrence[];
  readonly information: ReadonlyMap<ScipSymbol, Information>;
  /** Set where the file has changed since, with the first line that shows it. */
  readonly change?: { readonly line: number | null };
}

type Match = (document: ScipDocument, source: SourceFile, own: BoundFile | undefined) => IndexedFile;

export function matchDocuments({ symbols, tool }: ScipFacts, sources: readonly SourceFile[]): Match {
  const aliases = new Set(
    sources.flatMap(({ text }) => Array.from(text.matchAll(/\bas ([\w$]+)/g), (it) => it[1] ?? "")),
  );
  const parsed = memoize((number: number) => parseSymbol(cell(symbols, number)));
  return (document, source, own) => {
    const symbolOf = memoize((number: number) => (parsed(number).isLocal ? { ...parsed(number) } : parsed(number)));
    const lines = source.text.split("\n");
    const information = new Map(
      document.information.map(({ symbol, kind, keyword, implemented, definedBy }) => [
        symbolOf(symbol),
        {
          kind,
          keyword,
          implemented: implemented.map(symbolOf),
          definedBy: definedBy === undefined ? undefined : symbolOf(definedBy),
        },
      ]),
    );
    let first: IndexedFile | undefined;
    for (const reading of readingsOf(document, tool)) {
      const occurrences = placeOccurrences(document, lines, reading, symbolOf);
      const line = findChange(occurrences, lines, own, aliases);
      first ??= { source, lines, own, occurrences, information, change: { line: line ?? null } };
      if (document.textHash && document.textHash !== sha256(source.text)) break;
      if (line === undefined) return { source, lines, own, occurrences, information };
    }
    const occurrences = first?.occurrences ?? [];
    const isSame = document.textHash === sha256(source.text);
    return { source, lines, own, occurrences, information, change: isSame ? undefined : first?.change };
  };
}

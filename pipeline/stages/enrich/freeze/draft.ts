// The graph while it is still being put together, with ids in the place of row numbers.
import type { Position, SymbolId } from "../../../../schemas/expression.ts";
import type { Confidence, Relation, SymbolKind } from "../../../../schemas/vocabulary.ts";
import type { CodeFile, CodeSymbol } from "../code/code-symbol.ts";
import type { Expectations } from "../joins/outcome.ts";
import type { Gap } from "../plugin.ts";

export interface Extent extends Position {
  readonly file: CodeFile;
  readonly startLine: number;
  readonly endLine: number;
}

/** A symbol that no source declares: a route, a screen, or an inherited member as one class runs it. */
export interface DerivedSymbol {
  readonly id: SymbolId;
  readonly kind: SymbolKind;
  readonly name: string;
  readonly shortName: string;
  readonly project: CodeFile["project"];
  /** The first is the main one. */
  readonly extents: readonly Extent[];
  readonly parent?: SymbolId;
  readonly origin?: CodeSymbol;
  readonly root?: string;
  readonly hash?: string;
}

export interface DraftEdge extends Expectations {
  readonly source: SymbolId;
  readonly target: SymbolId;
  readonly relation: Relation;
  readonly confidence: Confidence;
  readonly rule: string;
  readonly runs: boolean;
  readonly file: CodeFile;
  readonly at: Position;
  readonly isUse?: true;
  readonly via?: readonly SymbolId[];
}

export type TakeEdge = (edge: DraftEdge) => void;

export interface DraftGap extends Gap {
  readonly symbol: SymbolId;
  readonly file: CodeFile;
  readonly at: Position;
}

export interface Draft {
  readonly derived: readonly DerivedSymbol[];
  readonly roots: ReadonlyMap<SymbolId, string>;
  /** They are too many to keep, so each is handed over as it is made. */
  readonly eachEdge: (take: TakeEdge) => void;
  readonly gaps: readonly DraftGap[];
}

export function extentOf({ file, line, column, startLine, endLine }: CodeSymbol): Extent {
  return { file, line, column, startLine, endLine };
}

/** A script's anonymous export is known by its file, and what is only called `index` by its folder. */
export function displayName({ qualifiedName, file }: CodeSymbol): string {
  if (file.isDotnet || !/^(default|index|\+)/.test(qualifiedName)) return qualifiedName;
  const [stem = "", folder] = file.source.path
    .replace(/\.\w+$/, "")
    .split("/")
    .toReversed();
  const isIndex = folder !== undefined && /^(index|\+page|\+layout)$/.test(stem);
  if (/^default(\.|$)/.test(qualifiedName)) return `${isIndex ? folder : stem}.${qualifiedName}`;
  const isComponent = file.source.language === "vue" || file.source.language === "svelte";
  return isIndex && isComponent && qualifiedName.split(".")[0] === stem ? `${folder}/${qualifiedName}` : qualifiedName;
}

import type { Position, SymbolId } from "../../../../schemas/expression.ts";
import type { CodeSymbol } from "../code/code-symbol.ts";
import { append, groupBy } from "../../../graph/multimap.ts";
import { type Route, routeSegments } from "../joins/route-table.ts";
import type { RouteFact, Runnable, ScreenFact } from "../plugin.ts";
import { type DerivedSymbol, type DraftEdge, type Extent, extentOf } from "./draft.ts";
import { hashInline } from "./hash-inline.ts";

export type EntryFact = RouteFact | ScreenFact;

export interface EntryPoints {
  readonly symbols: readonly DerivedSymbol[];
  readonly routes: readonly Route[];
  /** Those that OpenAPI documents give. */
  readonly edges?: readonly DraftEdge[];
  /** The routes or screens whose inline handler holds this place; empty for other code. */
  ownersAt(holder: CodeSymbol, at: Position): readonly SymbolId[];
}

/** A path as ids have it: in lower case, and without the names of its parameters. */
export function shapeOf(path: string): string {
  return path.toLowerCase().replaceAll(/\{(\*?)[^{}?]*(\??)\}/g, "{$1$2}");
}

export function entryId(fact: EntryFact): SymbolId {
  const shape = shapeOf(pathOf(fact));
  const { key } = fact.holder.file.project;
  return fact.kind === "route" ? `http ${key} ${fact.method} ${shape}` : `screen ${key} ${shape}`;
}

export function runnablesOf(fact: EntryFact): readonly Runnable[] {
  return fact.kind === "route" ? fact.handlers : fact.shows;
}

/** Joins the facts that describe one route or screen: it keeps every handler. */
export function entryPoints(facts: readonly EntryFact[]): EntryPoints {
  const symbols: DerivedSymbol[] = [];
  const routes: Route[] = [];
  const inline = new Map<CodeSymbol, { id: SymbolId; start: Position; end: Position }[]>();
  for (const [id, parts] of groupBy(facts, entryId)) {
    const [first] = parts;
    if (!first) continue;
    const { project } = first.holder.file;
    const name = first.kind === "route" ? `${first.method} ${pathOf(first)}` : pathOf(first);
    symbols.push({
      id,
      kind: first.kind,
      name,
      shortName: name,
      project,
      extents: parts.map(extentOfEntry),
      root: first.kind,
      hash: hashInline(parts.flatMap(runnablesOf)),
    });
    if (first.kind === "route") routes.push({ id, method: first.method, project, segments: routeSegments(first.path) });
    for (const runnable of parts.flatMap(runnablesOf)) {
      if ("lambda" in runnable)
        append(inline, runnable.holder, { id, start: runnable.lambda, end: runnable.lambda.end });
    }
  }
  const ids = new Set(symbols.map(({ id }) => id));
  return {
    symbols: symbols.map((symbol) =>
      symbol.kind === "screen" ? { ...symbol, parent: screenAbove(symbol.id, ids) } : symbol,
    ),
    routes,
    ownersAt: (holder, at) =>
      inline
        .get(holder)
        ?.filter(({ start, end }) => !isBefore(at, start) && isBefore(at, end))
        .map(({ id }) => id) ?? [],
  };
}

/** Screens form a tree by their paths, however the framework nests them. */
function screenAbove(id: SymbolId, ids: ReadonlySet<SymbolId>): SymbolId | undefined {
  const root = id.indexOf(" /") + 2;
  if (id.length === root) return undefined;
  const above = id.slice(0, Math.max(root, id.lastIndexOf("/")));
  return ids.has(above) ? above : screenAbove(above, ids);
}

function pathOf({ path }: EntryFact): string {
  return `/${path.split("/").filter(Boolean).join("/")}`;
}

/** A route stands where its handler does, and a screen where it is declared. */
function extentOfEntry(fact: EntryFact): Extent {
  const handler = fact.kind === "route" ? fact.handlers.at(-1) : undefined;
  const { holder, at } = fact;
  if (handler && "symbol" in handler) return extentOf(handler.symbol);
  if (!handler) return { file: holder.file, line: at.line, column: at.column, startLine: at.line, endLine: at.line };
  const { lambda } = handler;
  const start = handler.holder === holder && at.line <= lambda.line ? at : lambda;
  return {
    file: handler.holder.file,
    line: start.line,
    column: start.column,
    startLine: start.line,
    endLine: lambda.end.line,
  };
}

function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.column < b.column);
}

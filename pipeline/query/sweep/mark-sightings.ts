import type { Mark } from "../../../schemas/answers/sweep.ts";
import { UserError } from "../../../schemas/user-error.ts";
import type { SymbolKind } from "../../../schemas/vocabulary.ts";
import { cell } from "../../graph/cell.ts";
import { isDistinctive } from "../../text/is-distinctive.ts";
import { wholeName } from "../../text/scan-names.ts";
import type { LoadedGraph } from "../load-graph.ts";
import { isSqlKind } from "../plain-names.ts";
import { findUses } from "./find-uses.ts";
import type { EstateText } from "./load-text.ts";
import { sweepText, type Sighting } from "./sweep-text.ts";

export interface Marked extends Sighting {
  readonly mark: Mark;
  readonly target: number | undefined;
  readonly isDeclaration: boolean;
  /** It stands in SQL outside every object, as in a migration that a later definition has replaced. */
  readonly isInScript: boolean;
  /** Nothing explains it, and its language could use the subject there. */
  readonly isSuspect: boolean;
}

const BEFORE_SQL_NAME =
  /(?:\b(?:from|join|into|update|merge|table|exec|execute)\s+(?:\w+\.)?(?:\\?"|""|\[)?|(?:\bdbo|[\]}])\.\[?)$/i;
const NAMELESS: ReadonlySet<SymbolKind> = new Set(["file", "route", "screen", "template"]);

export function hasIdentifier({ symbols }: LoadedGraph, symbol: number): boolean {
  return !NAMELESS.has(cell(symbols.kind, symbol));
}

/** The symbols whose name is meant: a constructor goes by its type's. */
export function subjectOf(graph: LoadedGraph, named: readonly number[]): number[] {
  const { kind, name, parent, origin } = graph.symbols;
  const first = cell(named, 0);
  if (!hasIdentifier(graph, first)) {
    throw new UserError(
      `The ${kind[first]} ${name[first]} has no identifier to look for.`,
      "Give a type, a member or a SQL object, or use `blast-radius`.",
    );
  }
  return [...new Set(named.map((it) => (kind[it] === "constructor" ? parent[it] : origin[it]) ?? it))];
}

/** Every occurrence of the name that the subject's symbols share. */
export async function occurrencesOf(estate: EstateText, subject: readonly number[]): Promise<Marked[]> {
  const { kind, short_name } = estate.graph.symbols;
  const first = cell(subject, 0);
  const pattern = wholeName(cell(short_name, first), isSqlKind(cell(kind, first)));
  return markSightings(estate, subject, await sweepText(estate, pattern, () => true));
}

export function markSightings(
  estate: EstateText,
  subject: readonly number[],
  sightings: readonly Sighting[],
): Marked[] {
  const { graph, language, evidence, holderOf } = estate;
  const { symbols, edges } = graph;
  const first = cell(subject, 0);
  const isSql = isSqlKind(cell(symbols.kind, first));
  const home = worldOf(cell(language, cell(symbols.file, first)));
  const constructors = subject
    .flatMap((it) => [...graph.children(it)])
    .filter((it) => symbols.kind[it] === "constructor");
  const own = new Set([...subject, ...constructors]);
  // A data call stands at the call and not in its string, so the two meet in the declaration that holds both.
  const users = new Set(isSql ? findUses(estate, subject).map(holderOf) : []);

  return sightings.flatMap((sighting): Marked[] => {
    const { word, context, declares, uses, file, offset, line, column, gap } = sighting;
    const world = worldOf(cell(language, file));
    const mayBeSql = isSql && (world === "sql" || (context === "string" && readsAsSql(estate, sighting)));
    if (word !== symbols.short_name[first] && !mayBeSql) return [];
    const bound = [...declares, ...uses.map((row) => cell(edges.target, cell(evidence.edge, row)))];
    const isRun = bound.length === 0 && context === "string" && mayBeSql && users.has(holderOf(sighting));
    const target = bound.find((it) => own.has(it)) ?? (isRun ? first : bound[0]);
    const unbound = context === "code" ? "unresolved" : context;
    const mark = target === undefined ? unbound : own.has(target) ? "bound_here" : "bound_elsewhere";
    const isInScript = world === "sql" && sighting.gap === undefined && symbols.kind[holderOf(sighting)] === "file";
    const isSuspect = !isInScript && ((mark === "unresolved" && world === home) || (mark === "string" && mayBeSql));
    // Spreading is many times slower, and a common name has a hundred thousand sightings.
    return [
      {
        word,
        offset,
        line,
        column,
        context,
        file,
        declares,
        uses,
        gap,
        mark,
        target,
        isDeclaration: target !== undefined && declares.includes(target),
        isInScript,
        isSuspect,
      },
    ];
  });
}

/** A table called `Order` is not meant by every sentence or import path with that word. */
function readsAsSql({ texts }: EstateText, { file, offset, word }: Sighting): boolean {
  return isDistinctive(word) || BEFORE_SQL_NAME.test(texts[file]?.slice(Math.max(0, offset - 80), offset) ?? "");
}

const WORLDS: Readonly<Record<string, string>> = {
  csharp: "dotnet",
  razor: "dotnet",
  prisma: "sql",
  typescript: "script",
  javascript: "script",
  html: "script",
  vue: "script",
  svelte: "script",
  kotlin: "java",
  scala: "java",
  cpp: "c",
};

/** Languages whose code can name each other's symbols share one. */
export function worldOf(language: string): string {
  return WORLDS[language] ?? language;
}

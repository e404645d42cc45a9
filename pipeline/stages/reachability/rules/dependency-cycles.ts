import type { EdgeRow, SymbolRow } from "../../../../schemas/tables.ts";
import { cell } from "../../../graph/cell.ts";
import { findCycles } from "../../../graph/find-cycles.ts";
import { memoize } from "../../../graph/multimap.ts";
import { compareText } from "../../../text/compare-text.ts";
import type { Finding, RuleContext } from "./rule.ts";

interface Level {
  readonly noun: string;
  /** The part that a symbol belongs to, by a name that no moved line changes. */
  readonly partOf: (row: SymbolRow) => string;
  readonly counts: (source: SymbolRow, target: SymbolRow, edge: EdgeRow) => boolean;
}

const SHOWN = 6;

export function dependencyCycles(context: RuleContext): Finding[] {
  const { symbols, files, units, outgoing, isOwn } = context;
  const scripts = symbols.map(({ id }) => id.startsWith("ts "));
  const isScript = ({ symbol }: SymbolRow): boolean => scripts[symbol]!;
  const paths = files.map(({ repo, path }) => `${repo}/${path}`);
  const between = context.edges.filter(({ source, target, relation, confidence }) => {
    if (relation === "dispatches" || confidence === "possible") return false;
    // Only between scripts does a mere name count.
    if (relation === "references" && !scripts[source]) return false;
    const { file, origin } = symbols[source]!;
    return origin === null && file !== symbols[target]!.file && isOwn(source) && isOwn(target);
  });
  const isBaseOf = (base: SymbolRow, { symbol }: SymbolRow): boolean =>
    outgoing(cell(units, symbol)).some(
      ({ relation, target }) => relation === "inherits" && target === units[base.symbol],
    );
  const outermost = (row: SymbolRow): SymbolRow => {
    const owner = row.parent === null ? undefined : cell(symbols, row.parent);
    return !owner || owner.kind === "file" || owner.kind === "namespace" ? row : outermost(owner);
  };
  // Types that only name each other, as entities do, need no order at run time.
  const runsCode = (source: SymbolRow, target: SymbolRow, { relation }: EdgeRow): boolean =>
    source.project === target.project &&
    (relation === "calls" || relation === "constructs" || relation === "inherits" || relation === "executes");
  const levels: Level[] = [
    {
      noun: "projects",
      partOf: ({ project }) => project,
      counts: (source, target, { relation }) => relation !== "requests" && isScript(source) && isScript(target),
    },
    {
      noun: "modules",
      partOf: ({ file }) => cell(paths, file),
      counts: (source, target, edge) => isScript(source) && runsCode(source, target, edge),
    },
    {
      noun: "declarations",
      partOf: (row) => outermost(row).id,
      // A base class that creates its subclasses is a factory.
      counts: (source, target, edge) =>
        !isScript(source) && runsCode(source, target, edge) && !isBaseOf(source, target),
    },
  ];
  return levels.flatMap((level) =>
    cyclesAt(level, between, symbols).map((cycle): Finding => {
      const sources = cycle.map(({ source }) => cell(symbols, source));
      const names = sources.map((row) => (level.noun === "declarations" ? outermost(row).name : level.partOf(row)));
      const shown = names.length > SHOWN ? [...names.slice(0, SHOWN), "…"] : names;
      const [edge, first] = [cell(cycle, 0), cell(sources, 0)];
      return {
        fingerprint: `dependency_cycle ${level.partOf(first)}`,
        rule: "dependency_cycle",
        severity: "warning",
        symbol: cell(units, first.symbol),
        at: context.placeOf(edge),
        confidence: cycle.every(({ confidence }) => confidence === "exact") ? "exact" : "inferred",
        message: `These ${level.noun} depend on each other: ${[...shown, names[0]].join(" -> ")}.`,
      };
    }),
  );
}

/** For each tangle of parts, the edges of the shortest cycle through the part whose name comes first. */
function cyclesAt({ partOf, counts }: Level, edges: readonly EdgeRow[], symbols: readonly SymbolRow[]): EdgeRow[][] {
  const links = new Map<string, Map<string, EdgeRow>>();
  for (const edge of edges) {
    const source = symbols[edge.source]!;
    const target = symbols[edge.target]!;
    if (!counts(source, target, edge)) continue;
    const from = partOf(source);
    const to = partOf(cell(symbols, target.origin ?? target.symbol));
    if (from === to) continue;
    const known = links.get(from) ?? new Map<string, EdgeRow>();
    if (!known.has(to)) links.set(from, known.set(to, edge));
  }
  const next = memoize((part: string): string[] => [...(links.get(part)?.keys() ?? [])].toSorted(compareText));
  return findCycles([...links.keys()].toSorted(compareText), next).map((parts) =>
    parts.flatMap((part, at) => links.get(part)?.get(cell(parts, (at + 1) % parts.length)) ?? []),
  );
}

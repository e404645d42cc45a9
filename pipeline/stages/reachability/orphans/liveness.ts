import type { SymbolId } from "../../../../schemas/expression.ts";
import type { EdgeRow, Graph, LivenessRow, SymbolRow } from "../../../../schemas/tables.ts";
import { isTypeKind } from "../../../../schemas/vocabulary.ts";
import { adjacency } from "../../../graph/adjacency.ts";
import { cell } from "../../../graph/cell.ts";
import { isHearsay } from "./is-judged.ts";
import type { Ties } from "./ties.ts";

type Step = Omit<LivenessRow, "reached_from">;

/** Marks the seeds and all that they keep alive, nearest first, and says how it came to each that was not marked. */
export type Spread = (marks: Uint8Array, seeds: readonly number[]) => Step[];

/** Methods that the language, its runtime, a serialiser or a middleware pipeline calls by name. */
const CALLED_BY_NAME =
  /^(ToString|Equals|GetHashCode|Finalize|Dispose(Async)?|Deconstruct|Get(Async)?Enumerator|MoveNext(Async)?|GetPinnableReference|GetAwaiter|GetResult|Invoke(Async)?|TryParse|BindAsync|ShouldSerialize\w+|toString|toJSON|valueOf|then|next)$/;
/** Operators, indexers, finalisers and explicit implementations are used without their name. */
const PLAIN_NAME = /^[\p{ID_Start}_$#@][\p{ID_Continue}$]*$/u;
/** These dispatch to a class because it fits, whether or not anything makes one. */
const FITTING_RULES = new Set(["implementation", "only_implementation"]);

export function liveness(graph: Graph, ties: Ties): Spread {
  const { symbols, edges } = graph;
  const edgesBy = (end: "source" | "target"): ((symbol: number) => EdgeRow[]) => {
    const rowsOf = adjacency(
      edges.map((edge) => (isHearsay(graph, edge) ? null : edge[end])),
      symbols.length,
    );
    return (symbol) => Array.from(rowsOf(symbol), (edge) => cell(edges, edge));
  };
  const outgoing = edgesBy("source");
  const incoming = edgesBy("target");
  const membersOf = adjacency(
    symbols.map(({ parent }) => parent),
    symbols.length,
  );
  const byId = new Map(symbols.map(({ id, symbol }) => [id, symbol]));
  const fileSymbols = new Map(symbols.filter(({ kind }) => kind === "file").map(({ file, symbol }) => [file, symbol]));
  const rowsOf = (ids: readonly SymbolId[] = []): number[] => ids.flatMap((id) => byId.get(id) ?? []);

  const isOverride = ({ relation, source }: EdgeRow): boolean =>
    relation === "overrides" || (relation === "implements" && !isTypeKind(cell(symbols, source).kind));
  const needsInstance = ({ relation, rule }: EdgeRow): boolean => relation === "dispatches" && FITTING_RULES.has(rule);

  function livesWith(owner: SymbolRow, { id, kind, short_name: name, origin }: SymbolRow): Step["link"] | undefined {
    if (origin !== null) return undefined;
    switch (kind) {
      // A serialiser may use any data member, and initialisers run with their type.
      case "constructor":
      case "property":
      case "field":
      case "event":
      case "enum_member":
      case "template":
      case "column":
        return "has_member";
      case "method":
        // An object literal is mostly handed to code that calls its methods.
        if (!isTypeKind(owner.kind)) return "has_member";
        return ties.libraryMethods.has(id) || CALLED_BY_NAME.test(name) || !PLAIN_NAME.test(name)
          ? "has_hook"
          : undefined;
      default:
        return undefined;
    }
  }

  return (marks, seeds) => {
    const steps: Step[] = [];
    const mark = (
      symbol: number | null | undefined,
      previous: number | null,
      link: Step["link"],
      edge?: EdgeRow,
    ): void => {
      if (symbol === null || symbol === undefined || marks[symbol]) return;
      marks[symbol] = 1;
      steps.push({ symbol, previous, link, edge: edge?.edge ?? null });
    };
    for (const seed of seeds) mark(seed, null, null);
    for (const { symbol } of steps) {
      const row = cell(symbols, symbol);
      const listed = ties.listed.get(row.id);
      for (const edge of outgoing(symbol)) {
        const target = cell(symbols, edge.target);
        if (!edge.runs && listed?.has(target.id)) mark(fileSymbols.get(target.file), symbol, "imports");
        else if (!needsInstance(edge) || marks[target.parent ?? symbol]) mark(edge.target, symbol, "edge", edge);
      }
      mark(row.parent, symbol, "declared_in");
      mark(row.origin, symbol, "inherited_from");
      for (const run of rowsOf(ties.runs.get(row.id))) mark(run, symbol, "runs_on_load");
      for (const handler of rowsOf(ties.handlers.get(row.id))) mark(handler, symbol, "has_handler");
      // An implementation lives once its type and its caller or contract both do, whichever comes second.
      for (const member of membersOf(symbol)) {
        const call = incoming(member).find((edge) => needsInstance(edge) && marks[edge.source]);
        if (call) mark(member, call.source, "edge", call);
        const contract = outgoing(member).find((edge) => isOverride(edge) && marks[edge.target]);
        if (contract) mark(member, contract.target, "implemented_by");
        const link = livesWith(row, cell(symbols, member));
        if (link) mark(member, symbol, link);
      }
      for (const { source } of incoming(symbol).filter(isOverride)) {
        if (marks[cell(symbols, source).parent ?? source]) mark(source, symbol, "implemented_by");
      }
    }
    return steps;
  };
}

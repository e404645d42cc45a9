import type { EdgeRow, Graph, LivenessRow, SymbolRow } from "../../../../schemas/tables.ts";
import { isTypeKind } from "../../../../schemas/vocabulary.ts";
import { cell } from "../../../graph/cell.ts";
import { edgesBy } from "../../../graph/edges-by.ts";
import { groupBy } from "../../../graph/multimap.ts";
import { rowOfId } from "../../../graph/row-of-id.ts";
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
  const { symbols } = graph;
  const isOverride = ({ relation, source }: EdgeRow): boolean =>
    relation === "overrides" || (relation === "implements" && !isTypeKind(cell(symbols, source).kind));
  const needsInstance = ({ relation, rule }: EdgeRow): boolean => relation === "dispatches" && FITTING_RULES.has(rule);

  const edges = graph.edges.filter((edge) => !isHearsay(graph, edge));
  const overrides = edges.filter(isOverride);
  const outgoing = edgesBy("source", edges, symbols.length);
  const fittingCalls = edgesBy("target", edges.filter(needsInstance), symbols.length);
  const contractsOf = edgesBy("source", overrides, symbols.length);
  const overridesOf = edgesBy("target", overrides, symbols.length);
  const membersOf = groupBy(symbols, ({ parent }) => parent);
  const fileSymbols = new Map(symbols.filter(({ kind }) => kind === "file").map(({ file, symbol }) => [file, symbol]));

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

  let marks: Uint8Array = new Uint8Array();
  let steps: Step[] = [];

  function mark(symbol: number | null | undefined, previous: number | null, link: Step["link"], edge?: EdgeRow): void {
    if (symbol === null || symbol === undefined || marks[symbol]) return;
    marks[symbol] = 1;
    steps.push({ symbol, previous, link, edge: edge?.edge ?? null });
  }

  function markAround({ symbol }: Step): void {
    const row = symbols[symbol]!;
    const listed = ties.listed.get(row.id);
    for (const edge of outgoing(symbol)) {
      const target = symbols[edge.target]!;
      if (!edge.runs && listed?.has(target.id)) mark(fileSymbols.get(target.file), symbol, "imports");
      else if (!needsInstance(edge) || marks[target.parent ?? symbol]) mark(edge.target, symbol, "edge", edge);
    }
    mark(row.parent, symbol, "declared_in");
    mark(row.origin, symbol, "inherited_from");
    ties.runs.get(row.id)?.forEach((id) => mark(rowOfId(symbols, id), symbol, "runs_on_load"));
    ties.handlers.get(row.id)?.forEach((id) => mark(rowOfId(symbols, id), symbol, "has_handler"));
    membersOf.get(symbol)?.forEach((member) => marks[member.symbol] || markMember(row, member));
    for (const { source } of overridesOf(symbol)) {
      if (marks[symbols[source]!.parent ?? source]) mark(source, symbol, "implemented_by");
    }
  }

  /** An implementation lives once its type and its caller or contract both do, whichever comes second. */
  function markMember(owner: SymbolRow, member: SymbolRow): void {
    const call = fittingCalls(member.symbol).find(({ source }) => marks[source]);
    if (call) mark(member.symbol, call.source, "edge", call);
    const contract = contractsOf(member.symbol).find(({ target }) => marks[target]);
    if (contract) mark(member.symbol, contract.target, "implemented_by");
    const link = livesWith(owner, member);
    if (link) mark(member.symbol, owner.symbol, link);
  }

  return (given, seeds) => {
    marks = given;
    steps = [];
    for (const seed of seeds) mark(seed, null, null);
    for (const step of steps) markAround(step);
    return steps;
  };
}

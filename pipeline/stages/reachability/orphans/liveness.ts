import type { SymbolId } from "../../../../schemas/expression.ts";
import type { EdgeRow, Graph, SymbolRow } from "../../../../schemas/tables.ts";
import { isTypeKind } from "../../../../schemas/vocabulary.ts";
import { adjacency } from "../../../graph/adjacency.ts";
import { cell } from "../../../graph/cell.ts";

/** Marks the seeds and all that they keep alive, and returns the symbols that were not marked before. */
export type Spread = (marks: Uint8Array, seeds: readonly number[]) => number[];

/** Methods that the language, its runtime or a middleware pipeline calls by name. */
const CALLED_BY_NAME =
  /^(ToString|Equals|GetHashCode|Finalize|Dispose(Async)?|Deconstruct|Get(Async)?Enumerator|GetAwaiter|Invoke(Async)?|toString|toJSON|valueOf|then)$/;
/** Operators, indexers, finalisers and explicit implementations are used without their name. */
const PLAIN_NAME = /^[\p{ID_Start}_$#@][\p{ID_Continue}$]*$/u;

export function liveness({ symbols, edges }: Graph, libraryMembers: ReadonlySet<SymbolId>): Spread {
  const edgesBy = (end: "source" | "target"): ((symbol: number) => EdgeRow[]) => {
    const rowsOf = adjacency(
      edges.map((edge) => edge[end]),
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

  const isOverride = ({ relation, source }: EdgeRow): boolean =>
    relation === "overrides" || (relation === "implements" && !isTypeKind(cell(symbols, source).kind));

  function livesWith(owner: SymbolRow, { symbol, id, kind, short_name: name, origin }: SymbolRow): boolean {
    if (origin !== null) return false;
    switch (kind) {
      // A serialiser may use any data member, and initialisers run with their type.
      case "constructor":
      case "property":
      case "field":
      case "event":
      case "enum_member":
      case "template":
      case "column":
        return true;
      case "variable":
        return outgoing(symbol).some(({ relation }) => relation === "calls" || relation === "constructs");
      case "method":
        // An object literal is mostly handed to code that calls its methods.
        return !isTypeKind(owner.kind) || libraryMembers.has(id) || CALLED_BY_NAME.test(name) || !PLAIN_NAME.test(name);
      default:
        return false;
    }
  }

  return (marks, seeds) => {
    const added: number[] = [];
    const mark = (symbol: number | null): void => {
      if (symbol === null || marks[symbol]) return;
      marks[symbol] = 1;
      added.push(symbol);
    };
    for (const seed of seeds) mark(seed);
    for (const symbol of added) {
      const row = cell(symbols, symbol);
      mark(row.parent);
      mark(row.origin);
      for (const { target } of outgoing(symbol)) mark(target);
      // An override lives once its type and its contract both do, whichever comes second.
      for (const member of membersOf(symbol)) {
        const answersLiveContract = outgoing(member).some((edge) => isOverride(edge) && marks[edge.target]);
        if (answersLiveContract || livesWith(row, cell(symbols, member))) mark(member);
      }
      for (const { source } of incoming(symbol).filter(isOverride)) {
        if (marks[cell(symbols, source).parent ?? source]) mark(source);
      }
    }
    return added;
  };
}

import type { SymbolId } from "../../../../schemas/expression.ts";
import type { Activation, CallGraph } from "../calls/call-graph.ts";
import type { Emission } from "../calls/follow-sink.ts";
import type { CodeSymbol } from "../code/code-symbol.ts";
import { type DerivedSymbol, extentOf } from "./draft.ts";

export interface InheritedSymbols {
  readonly symbols: readonly DerivedSymbol[];
  /** Whether the activation is a symbol of the graph; the others run just as their origin does. */
  isKept(activation: Activation): boolean;
  idOf(activation: Activation): SymbolId;
}

/** Keeps a subclass's activation only where it leads somewhere else than the member that it inherits. */
export function inheritedSymbols(
  members: readonly CodeSymbol[],
  graph: CallGraph,
  emissions: ReadonlyMap<Activation, readonly Emission[]>,
): InheritedSymbols {
  const distinct = new Set<Activation>();
  const idOf = (activation: Activation): SymbolId => {
    const { symbol, self } = activation;
    return self && distinct.has(activation) ? inheritedId(symbol, self) : symbol.id;
  };
  const behaviourOf = (activation: Activation): string => {
    const sinks = (emissions.get(activation) ?? []).flatMap(({ outcome }) => [
      ...outcome.edges.map((it) => it.target),
      ...outcome.gaps.map((it) => it.name),
    ]);
    return [...new Set([...activation.links.map(({ to }) => idOf(to)), ...sinks])].toSorted().join("\n");
  };

  const families = members.map((symbol) => graph.activationsOf(symbol)).filter((family) => family.length > 1);
  for (let before = -1; before < distinct.size;) {
    before = distinct.size;
    for (const [origin, ...inherited] of families) {
      const usual = origin && behaviourOf(origin);
      for (const activation of inherited)
        if (!distinct.has(activation) && behaviourOf(activation) !== usual) distinct.add(activation);
    }
  }

  const symbols = [...distinct].flatMap(({ symbol, self }): DerivedSymbol[] => {
    if (!self) return [];
    const name = `${self.qualifiedName}.${symbol.name}`;
    const { project } = self.file;
    return [
      {
        id: inheritedId(symbol, self),
        kind: symbol.kind,
        name,
        shortName: symbol.name,
        project,
        extents: [extentOf(symbol)],
        parent: self.id,
        origin: symbol,
      },
    ];
  });
  return { symbols, idOf, isKept: (activation) => !activation.self || distinct.has(activation) };
}

/** The subclass's id, then `^` and the member as its own type writes it. */
function inheritedId(member: CodeSymbol, self: CodeSymbol): SymbolId {
  const owner = member.owner;
  const descriptor = owner && member.id.startsWith(owner.id) ? member.id.slice(owner.id.length) : member.name;
  return `${self.id}^${owner?.name ?? ""}#${descriptor}`;
}

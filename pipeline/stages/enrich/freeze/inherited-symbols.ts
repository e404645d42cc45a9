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
  const distinct = new Map<Activation, SymbolId>();
  const idOf = (activation: Activation): SymbolId =>
    (activation.self && distinct.get(activation)) ?? activation.symbol.id;
  const behaviourOf = (activation: Activation): Set<string> => {
    const ends = new Set<string>();
    for (const { to } of activation.links) ends.add(idOf(to));
    for (const { outcome } of emissions.get(activation) ?? []) {
      for (const { target } of outcome.edges) ends.add(target);
      for (const { name } of outcome.gaps) ends.add(name);
    }
    return ends;
  };

  // An activation can only come to differ once something that it or its origin calls does.
  const pending = new Set(members.filter((symbol) => graph.activationsOf(symbol).length > 1));
  for (const symbol of pending) {
    pending.delete(symbol);
    const family = graph.activationsOf(symbol);
    const usual = behaviourOf(family[0]!);
    for (const activation of family) {
      if (!activation.self || distinct.has(activation) || isSameSet(behaviourOf(activation), usual)) continue;
      distinct.set(activation, inheritedId(symbol, activation.self));
      for (const { from } of activation.callers) if (from) pending.add(from.symbol);
    }
  }

  const symbols = [...distinct].flatMap(([{ symbol, self }, id]): DerivedSymbol[] => {
    if (!self) return [];
    const name = `${self.qualifiedName}.${symbol.name}`;
    const { project } = self.file;
    return [
      {
        id,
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

function isSameSet(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return a.size === b.size && [...a].every((it) => b.has(it));
}

/** The subclass's id, then `^` and the member as its own type writes it. */
function inheritedId(member: CodeSymbol, self: CodeSymbol): SymbolId {
  const owner = member.owner;
  const descriptor = owner && member.id.startsWith(owner.id) ? member.id.slice(owner.id.length) : member.name;
  return `${self.id}^${owner?.name ?? ""}#${descriptor}`;
}

import type { Declaration } from "../../../../../schemas/bound.ts";
import type { FileKey } from "../../../../../schemas/estate.ts";
import type { SymbolId } from "../../../../../schemas/expression.ts";
import { isTypeKind } from "../../../../../schemas/vocabulary.ts";
import { append, groupBy } from "../../../../graph/multimap.ts";
import { declareSymbols, type Defined } from "./declare-symbols.ts";
import type { IndexedFile } from "./match-documents.ts";
import { isModule, isParameter, type ScipSymbol } from "./parse-symbol.ts";
import { type Occurrence, placeKey } from "./place-occurrences.ts";

/** What the index's symbols are in the estate. */
export interface Links {
  /** The declarations that an occurrence can mean; those of its own file where there are any. */
  readonly targets: (symbol: ScipSymbol, from: FileKey) => readonly Declaration[];
  readonly declaration: (id: SymbolId | undefined) => Declaration | undefined;
  /** The first definition of each symbol, also in files that have changed. */
  readonly definitions: ReadonlyMap<ScipSymbol, { readonly file: IndexedFile; readonly at: Occurrence }>;
  /** The declarations of the files that only the index reads. */
  readonly defined: ReadonlyMap<IndexedFile, readonly Defined[]>;
  readonly packages: ReadonlySet<string>;
  /** The declaration with the bases and overrides that the index adds to it. */
  readonly withHierarchy: (declaration: Declaration) => Declaration;
  /** Its own, or else the nearest inherited one, where there is just one. */
  readonly constructorOf: (type: SymbolId) => SymbolId | undefined;
}

/** In a file that our binder reads, a definition is the declaration at the same place, and never a new one. */
export function linkSymbols(files: readonly IndexedFile[]): Links {
  const definitions = new Map<ScipSymbol, { file: IndexedFile; at: Occurrence }>();
  const linked = new Map<ScipSymbol, { declaration: Declaration; file: FileKey }[]>();
  const byId = new Map<SymbolId, Declaration>();
  const fresh = files.filter(({ change }) => !change);
  const defined = withOwners(new Map(fresh.filter(({ own }) => !own).map((file) => [file, declareSymbols(file)])));

  function link(symbol: ScipSymbol, declaration: Declaration, { source }: IndexedFile): void {
    if (!linked.get(symbol)?.some((it) => it.declaration.id === declaration.id))
      append(linked, symbol, { declaration, file: source.key });
    byId.set(declaration.id, declaration);
  }

  for (const file of files) {
    const own = file.change ? [] : (file.own?.declarations.slice(1) ?? []);
    for (const declaration of own) byId.set(declaration.id, declaration);
    const byPlace = groupBy(own, placeKey);
    for (const at of file.occurrences) {
      if (!at.isDefinition) continue;
      if (!definitions.has(at.symbol)) definitions.set(at.symbol, { file, at });
      if (isModule(at.symbol)) continue;
      for (const declaration of byPlace.get(placeKey(at)) ?? []) link(at.symbol, declaration, file);
    }
    for (const { symbol, declaration } of defined.get(file) ?? []) link(symbol, declaration, file);
  }
  for (const [symbol, { definedBy }] of fresh.flatMap(({ information }) => [...information])) {
    const real = definedBy && linked.get(definedBy);
    if (real && !linked.has(symbol)) linked.set(symbol, real);
  }

  function targets(symbol: ScipSymbol, from: FileKey): Declaration[] {
    const all = linked.get(symbol) ?? [];
    const near = all.filter(({ file }) => file === from);
    return (near.length > 0 ? near : all).map(({ declaration }) => declaration);
  }

  const bases = new Map<SymbolId, Declaration[]>();
  const overrides = new Map<SymbolId, { member: SymbolId; contract: SymbolId }[]>();
  for (const { information, source } of fresh) {
    for (const [symbol, { implemented }] of information) {
      const [own] = isParameter(symbol) ? [] : targets(symbol, source.key);
      for (const base of implemented.flatMap((it) => targets(it, source.key))) {
        if (!own || own.id === base.id) continue;
        const owner = byId.get(own.parent ?? "");
        if (isTypeKind(own.kind) && isTypeKind(base.kind)) append(bases, own.id, base);
        else if (owner && isTypeKind(owner.kind) && own.kind !== "constructor" && !isTypeKind(base.kind))
          append(overrides, owner.id, { member: own.id, contract: base.id });
      }
    }
  }

  /** In the order of look-up: all above one base before the next, but a shared ancestor after its last heir. */
  function lineageOf(type: SymbolId, most = Infinity): SymbolId[] {
    const seen = new Set<SymbolId>();
    const lineage: SymbolId[] = [];
    function visit(id: SymbolId): void {
      if (seen.has(id)) return;
      seen.add(id);
      for (const base of bases.get(id)?.slice(0, most).toReversed() ?? []) visit(base.id);
      lineage.push(id);
    }
    visit(type);
    return lineage.toReversed();
  }

  /** Dispatch follows one base class, so what the others override is listed on the class itself. */
  function pairsOf(type: SymbolId): { member: SymbolId; contract: SymbolId }[] {
    const pairsIn = (ids: readonly SymbolId[]): ReturnType<typeof pairsOf> =>
      ids.flatMap((id) => overrides.get(id) ?? []);
    const classes = (bases.get(type) ?? []).filter(({ kind }) => kind === "class");
    if (classes.length < 2) return pairsIn([type]);
    const answered = new Set(pairsIn(lineageOf(type, 1)).map(({ contract }) => contract));
    const mixedIn = pairsIn(classes.slice(1).flatMap(({ id }) => lineageOf(id)));
    return [...pairsIn([type]), ...mixedIn.filter(({ contract }) => !answered.has(contract))];
  }

  function withHierarchy(declaration: Declaration): Declaration {
    const { id, bases: knownBases = [], overrides: knownPairs = [] } = declaration;
    const newBases = (bases.get(id) ?? []).filter((base) => !knownBases.some(({ symbol }) => symbol === base.id));
    const newPairs = pairsOf(id).filter((pair) => !knownPairs.some(({ member }) => member === pair.member));
    if (newBases.length + newPairs.length === 0) return declaration;
    return {
      ...declaration,
      bases: [...knownBases, ...newBases.map((base) => ({ name: base.name, symbol: base.id }))],
      overrides: [...knownPairs, ...newPairs],
    };
  }

  const constructors = groupBy(
    [...byId.values()].filter(({ kind }) => kind === "constructor"),
    ({ parent }) => parent,
  );
  function constructorOf(type: SymbolId): SymbolId | undefined {
    const nearest = lineageOf(type).find((id) => constructors.has(id));
    const found = nearest === undefined ? [] : (constructors.get(nearest) ?? []);
    return found.length === 1 ? found[0]?.id : undefined;
  }

  const packages = new Set([...definitions.keys()].map((symbol) => symbol.package));
  const declaration = (id: SymbolId | undefined): Declaration | undefined => byId.get(id ?? "");
  return { targets, declaration, definitions, defined, packages, withHierarchy, constructorOf };
}

function withOwners(defined: ReadonlyMap<IndexedFile, readonly Defined[]>): Map<IndexedFile, Defined[]> {
  const idsOf = (all: readonly Defined[]): Map<string, SymbolId> =>
    new Map(all.map((it) => [it.key, it.declaration.id]));
  const anywhere = idsOf([...defined.values()].flat());
  return new Map(
    [...defined].map(([file, all]) => {
      const here = idsOf(all);
      const owned = (it: Defined): Defined => {
        const parent = here.get(it.ownerKey) ?? anywhere.get(it.ownerKey) ?? it.declaration.parent;
        return { ...it, declaration: { ...it.declaration, parent } };
      };
      return [file, all.map(owned)];
    }),
  );
}

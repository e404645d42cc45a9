import type { Site } from "../code/body.ts";
import type { CodeIndex } from "../code/code-index.ts";
import { type CodeSymbol, isClass } from "../code/code-symbol.ts";
import type { Callee } from "./dispatch.ts";
import { dependsOnSelf, isInstanceMember, type SiteTargets } from "./site-targets.ts";

/**
 * A symbol's code as one class runs it. An inherited member has one for each subclass, which is what keeps
 * `OrderRepository.Save` apart from `UserRepository.Save` when both are the same lines.
 */
export interface Activation {
  readonly symbol: CodeSymbol;
  /** Absent where the member runs on the class that declares it. */
  readonly self: CodeSymbol | undefined;
  /** Only those that depend on `self`; the rest are shared by all activations of the symbol. */
  readonly links: Link[];
  readonly callers: Link[];
}

export interface Link {
  readonly site: Site;
  /** Absent for a shared link. */
  readonly from: Activation | undefined;
  readonly to: Activation;
  readonly callee: Callee;
}

export interface CallGraph {
  /** Makes it, and all that it can run, if it is new. */
  activate(symbol: CodeSymbol, self?: CodeSymbol): Activation;
  /** The declaring class's own comes first. The list grows as more are made. */
  activationsOf(symbol: CodeSymbol): readonly Activation[];
  sharedLinks(symbol: CodeSymbol): readonly Link[];
}

interface Entry {
  readonly own: Activation;
  /** Its own first. */
  readonly all: Activation[];
  bySelf: Map<CodeSymbol, Activation> | undefined;
  readonly shared: Link[];
}

const NONE: readonly never[] = [];

export function buildCallGraph(code: CodeIndex, targetsOf: SiteTargets): CallGraph {
  const entries = code.symbols.all.map((): Entry | undefined => undefined);
  const pending: Activation[] = [];

  function create(symbol: CodeSymbol, self: CodeSymbol | undefined): Activation {
    const activation: Activation = { symbol, self, links: [], callers: [] };
    pending.push(activation);
    return activation;
  }

  function find(symbol: CodeSymbol, self?: CodeSymbol): Activation {
    let entry = entries[symbol.index];
    if (!entry) {
      const own = create(symbol, undefined);
      entries[symbol.index] = entry = { own, all: [own], bySelf: undefined, shared: [] };
    }
    if (!self || self === symbol.owner || !variesBySelf(symbol)) return entry.own;
    entry.bySelf ??= new Map();
    let activation = entry.bySelf.get(self);
    if (!activation) {
      entry.bySelf.set(self, (activation = create(symbol, self)));
      entry.all.push(activation);
    }
    return activation;
  }

  function variesBySelf(symbol: CodeSymbol): boolean {
    return hasCode(symbol) && isInstanceMember(symbol) && code.body(symbol).dependsOnSelf;
  }

  function connect(activation: Activation): void {
    const { symbol, self } = activation;
    if (!hasCode(symbol)) return;
    for (const site of code.body(symbol).sites) {
      const from = dependsOnSelf(site) ? activation : undefined;
      if (self && !from) continue;
      for (const callee of targetsOf(site, self)) {
        const link: Link = { site, from, callee, to: find(callee.symbol, callee.self) };
        link.to.callers.push(link);
        (from?.links ?? entries[symbol.index]?.shared)?.push(link);
      }
    }
  }

  function activate(symbol: CodeSymbol, self?: CodeSymbol): Activation {
    const activation = find(symbol, self);
    for (let next = pending.pop(); next; next = pending.pop()) connect(next);
    return activation;
  }

  const activationsOf = (symbol: CodeSymbol): readonly Activation[] => entries[symbol.index]?.all ?? NONE;

  const withCode = code.symbols.all.filter(hasCode);
  for (const symbol of withCode) activate(symbol);
  // What no code calls, a framework may call, on any subclass.
  const uncalled = withCode.filter(
    (it) => variesBySelf(it) && activationsOf(it).every(({ callers }) => callers.length === 0),
  );
  for (const symbol of uncalled) {
    if (!symbol.owner || symbol.kind === "constructor") continue;
    for (const type of code.hierarchy.subtypes(symbol.owner)) {
      if (isClass(type) && !type.isAbstract && code.hierarchy.implementation(type, symbol) === symbol)
        activate(symbol, type);
    }
  }
  return { activate, activationsOf, sharedLinks: (symbol) => entries[symbol.index]?.shared ?? NONE };
}

function hasCode(symbol: CodeSymbol): boolean {
  return (symbol.body ?? symbol.value) !== undefined;
}

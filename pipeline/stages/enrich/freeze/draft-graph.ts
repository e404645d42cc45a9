import type { Use } from "../../../../schemas/bound.ts";
import type { Expr, Position, SymbolId } from "../../../../schemas/expression.ts";
import { ImportedFrom } from "../../../../schemas/imports.ts";
import type { Relation } from "../../../../schemas/vocabulary.ts";
import type { Activation, CallGraph, Link } from "../calls/call-graph.ts";
import type { Emission } from "../calls/follow-sink.ts";
import { nameAt, partsOf, positionOf } from "../code/body.ts";
import type { CodeIndex } from "../code/code-index.ts";
import { type CodeFile, type CodeSymbol, isCallable, isClass } from "../code/code-symbol.ts";
import { groupBy } from "../../../graph/multimap.ts";
import type { Fact } from "../plugin.ts";
import type { DerivedSymbol, Draft, DraftEdge, DraftGap } from "./draft.ts";
import { entryId, type EntryPoints, runnablesOf } from "./entry-points.ts";
import { inheritedSymbols } from "./inherited-symbols.ts";

export type RuledFact = Fact & { readonly rule: string };

export interface Enrichment {
  readonly code: CodeIndex;
  readonly graph: CallGraph;
  readonly facts: readonly RuledFact[];
  readonly entries: EntryPoints;
  readonly emissions: readonly Emission[];
  readonly tables: readonly DerivedSymbol[];
}

const RUNNING: ReadonlySet<Relation> = new Set([
  "calls",
  "constructs",
  "dispatches",
  "renders",
  "requests",
  "handled_by",
  "executes",
  "reads",
  "writes",
]);

/** Turns uses, calls, plugins' facts and sinks into edges and gaps. */
export function draftGraph({ code, graph, facts, entries, emissions, tables }: Enrichment): Draft {
  const { symbols } = code;
  const inherited = inheritedSymbols(
    symbols.all,
    graph,
    groupBy(emissions, ({ activation }) => activation),
  );
  const listed = listedExpressions(facts);
  const kept = emissions.filter(({ activation }) => inherited.isKept(activation));

  function sourcesAt(holder: CodeSymbol, at: Position, otherwise: SymbolId): readonly SymbolId[] {
    const owners = entries.ownersAt(holder, at);
    return owners.length > 0 ? owners : [otherwise];
  }

  function* useEdges(): Iterable<DraftEdge> {
    for (const file of symbols.files) {
      const runsUses = file.project.kind === "database";
      for (const use of file.bound.uses) {
        const { target, relation, confidence = "exact", rule = "binder" } = use;
        const holder = symbols.get(use.from);
        const runs = runsUses
          ? relation !== "foreign_key" && (relation !== "references" || holder?.kind === "synonym")
          : // An imported declaration has no body to follow, so its uses are all that is known of what it runs.
            isImported(use, file) && !holder?.body && !holder?.value && mayRun(relation, holder, symbols.get(target));
        const isUse = relation !== "triggers" || undefined;
        for (const source of holder ? sourcesAt(holder, use, holder.id) : []) {
          yield {
            source,
            target,
            relation,
            confidence,
            rule,
            runs,
            file,
            at: use,
            isUse,
            given: use.given && [use.given],
          };
        }
      }
    }
  }

  function* overrideEdges(): Iterable<DraftEdge> {
    for (const pair of symbols.all.flatMap((type) => type.overrides ?? [])) {
      const [member, contract] = [symbols.get(pair.member), symbols.get(pair.contract)];
      if (!member || !contract) continue;
      const isInherited =
        contract.owner && member.owner && code.hierarchy.lineage(member.owner).includes(contract.owner);
      const relation = isInherited ? "overrides" : "implements";
      yield {
        source: member.id,
        target: contract.id,
        relation,
        confidence: "exact",
        rule: "binder",
        runs: false,
        file: member.file,
        at: member,
      };
    }
  }

  function* linkEdges(activation: Activation, link: Link): Iterable<DraftEdge> {
    const { site, callee } = link;
    const at = positionOf(site);
    const { holder } = site;
    const isOwned = entries.ownersAt(holder, at).length > 0;
    // A function that is only handed out runs for those who call it, if any are known.
    if (
      (listed.has(site.expr) && !isOwned) ||
      (site.isOffered && link.to.callers.some((it) => it.site.holder !== holder))
    )
      return;
    const target = inherited.idOf(link.to);
    const bound = symbols.get(site.expr.kind === "new" ? site.expr.target : nameAt(site)?.target);
    const edge = { runs: true, file: holder.file, at };
    for (const source of sourcesAt(holder, at, inherited.idOf(activation))) {
      const isDirect = !bound || bound.id === target || bound.kind === "file";
      if (isDirect)
        yield {
          ...edge,
          source,
          target,
          relation: relationOf(link),
          confidence: bound ? "exact" : callee.confidence,
          rule: bound ? "binder" : callee.rule,
        };
      else yield { ...edge, source, target, relation: "dispatches", confidence: callee.confidence, rule: callee.rule };
      // A member without code leads nowhere, so showing it on the way keeps the paths apart.
      if (!isDirect && !bound.body && !bound.value)
        yield { ...edge, source, target: bound.id, relation: relationOf(link), confidence: "exact", rule: "binder" };
    }
  }

  function* callEdges(): Iterable<DraftEdge> {
    for (const symbol of symbols.all) {
      for (const activation of graph.activationsOf(symbol)) {
        if (!inherited.isKept(activation)) continue;
        for (const link of [...graph.sharedLinks(symbol), ...activation.links]) yield* linkEdges(activation, link);
      }
    }
  }

  function* factEdges(): Iterable<DraftEdge> {
    for (const fact of facts) {
      const { rule } = fact;
      if (fact.kind === "link") {
        const { from, to, relation, confidence = "exact" } = fact;
        yield {
          source: from.id,
          target: inherited.idOf(graph.activate(to, fact.self)),
          relation,
          confidence,
          rule,
          runs: !fact.isIdle,
          file: (fact.place?.holder ?? to).file,
          at: fact.place?.at ?? to,
        };
      }
      if (fact.kind !== "route" && fact.kind !== "screen") continue;
      for (const runnable of runnablesOf(fact)) {
        if ("lambda" in runnable) continue;
        const target = inherited.idOf(graph.activate(runnable.symbol, runnable.self));
        const relation = fact.kind === "route" ? "handled_by" : "renders";
        yield {
          source: entryId(fact),
          target,
          relation,
          confidence: "exact",
          rule,
          runs: true,
          file: fact.holder.file,
          at: fact.at,
        };
      }
    }
  }

  function* sinkEdges(): Iterable<DraftEdge> {
    for (const { activation, site, via, outcome } of kept) {
      const at = positionOf(site);
      const wrappers = via.map((step) => inherited.idOf(step.activation));
      for (const source of sourcesAt(site.holder, at, inherited.idOf(activation))) {
        for (const edge of outcome.edges)
          yield {
            ...edge,
            source,
            target: edge.activation ? inherited.idOf(edge.activation) : edge.target,
            runs: true,
            file: site.holder.file,
            at,
            via: wrappers,
          };
      }
    }
  }

  function* gaps(): Iterable<DraftGap> {
    for (const file of symbols.files) {
      for (const use of file.bound.unresolved) {
        yield {
          kind: file.project.kind === "database" ? "data" : "use",
          name: use.name,
          relation: use.relation,
          reason: use.reason,
          symbol: use.from,
          file,
          at: use,
        };
      }
    }
    for (const fact of facts)
      if (fact.kind === "gap") yield { ...fact.gap, symbol: fact.holder.id, file: fact.holder.file, at: fact.at };
    const own = groupBy(
      kept.filter(({ activation }) => !activation.self),
      ({ site }) => site,
    );
    for (const { activation, site, outcome } of kept) {
      // An inherited member that nothing calls on this class promises nothing.
      if (outcome.gaps.length === 0 || !isCalled(activation)) continue;
      const reported = activation.self ? (own.get(site) ?? []).flatMap((it) => it.outcome.gaps) : [];
      const fresh = outcome.gaps.filter(({ name }) => !reported.some((gap) => gap.name === name));
      const at = positionOf(site);
      for (const symbol of sourcesAt(site.holder, at, inherited.idOf(activation))) {
        for (const gap of fresh) yield { ...gap, symbol, file: site.holder.file, at };
      }
    }
  }

  function* edges(): Iterable<DraftEdge> {
    yield* useEdges();
    for (const make of [overrideEdges, callEdges]) for (const edge of make()) yield credited(edge);
    for (const make of [factEdges, sinkEdges]) yield* make();
    yield* entries.edges ?? [];
  }

  const roots = new Map(
    facts.toReversed().flatMap((fact) => (fact.kind === "root" ? [[fact.symbol.id, fact.reason] as const] : [])),
  );
  return { derived: [...entries.symbols, ...inherited.symbols, ...tables], roots, edges: edges(), gaps: gaps() };
}

/** A SCIP index that overrules our binder leaves the bodies in place. */
function isImported({ rule }: Use, file: CodeFile): boolean {
  if (rule === "scip") return file.project.kind === "imported";
  return rule !== undefined && ImportedFrom.options.some((kind) => rule.startsWith(kind));
}

/** In a language that only a SCIP index reads, the bodies and overrides are the index's too. */
function credited(edge: DraftEdge): DraftEdge {
  const { file, rule } = edge;
  if (file.project.kind !== "imported" || file.bound.importedFrom !== "scip") return edge;
  return { ...edge, rule: rule === "binder" ? "scip" : `scip_${rule}` };
}

/** What a file merely names, it mostly imports. */
function mayRun(relation: Relation, holder: CodeSymbol | undefined, target: CodeSymbol | undefined): boolean {
  return relation === "references"
    ? holder?.kind !== "file" && target !== undefined && isCallable(target)
    : RUNNING.has(relation);
}

function isCalled(activation: Activation): boolean {
  const above = new Set([activation]);
  for (const { self, callers } of above) {
    if (!self || callers.some(({ from }) => !from)) return true;
    for (const { from } of callers) if (from) above.add(from);
  }
  return false;
}

function relationOf({ site, to }: Link): Relation {
  if (site.expr.kind === "element" || isClass(to.symbol)) return "renders";
  return site.expr.kind === "name" ? "references" : "calls";
}

function listedExpressions(facts: readonly Fact[]): Set<Expr> {
  const listed = new Set(facts.flatMap((fact) => (fact.kind === "listing" ? [fact.expr] : [])));
  for (const expr of listed) for (const part of partsOf(expr)) if (part) listed.add(part);
  return listed;
}

import type { Use } from "../../../../schemas/bound.ts";
import type { Expr } from "../../../../schemas/expression.ts";
import { ImportedFrom } from "../../../../schemas/imports.ts";
import type { Relation } from "../../../../schemas/vocabulary.ts";
import type { Link } from "../calls/call-graph.ts";
import { partsOf, positionOf } from "../code/body.ts";
import { type CodeFile, type CodeSymbol, isCallable, isClass } from "../code/code-symbol.ts";
import type { Fact } from "../plugin.ts";
import type { DraftEdge, TakeEdge } from "./draft.ts";
import { type Enrichment, sourcesAt } from "./enrichment.ts";
import { entryId, runnablesOf } from "./entry-points.ts";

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

/** Of edges that are equally sure, the first gives the rule. None is made by a spread, which would cost most of the time. */
export function draftEdges(found: Enrichment, take: TakeEdge): void {
  const takeCredited: TakeEdge = (edge) => take(credited(edge));
  for (const file of found.code.symbols.files) useEdges(file, found, take);
  overrideEdges(found, takeCredited);
  callEdges(found, takeCredited);
  factEdges(found, take);
  sinkEdges(found, take);
  for (const edge of found.entries.edges ?? []) take(edge);
}

function useEdges(file: CodeFile, { code: { symbols }, entries }: Enrichment, take: TakeEdge): void {
  const runsUses = file.project.kind === "database";
  let holder: CodeSymbol | undefined;
  for (const at of file.bound.uses) {
    const { from, target, relation, confidence = "exact", rule = "binder" } = at;
    if (holder?.id !== from) holder = symbols.get(from);
    if (!holder) continue;
    const runs = runsUses
      ? relation !== "foreign_key" && (relation !== "references" || holder.kind === "synonym")
      : // An imported declaration has no body to follow, so its uses are all that is known of what it runs.
        !holder.body && !holder.value && isImported(at, file) && mayRun(relation, holder, symbols.get(target));
    const isUse = relation !== "triggers" || undefined;
    const given = at.given && [at.given];
    for (const source of sourcesAt(entries, holder, at, holder.id))
      take({ source, target, relation, confidence, rule, runs, file, at, isUse, given });
  }
}

function overrideEdges({ code: { symbols, hierarchy } }: Enrichment, take: TakeEdge): void {
  for (const { overrides } of symbols.all) {
    if (!overrides) continue;
    for (const pair of overrides) {
      const member = symbols.get(pair.member);
      const contract = symbols.get(pair.contract);
      if (!member || !contract) continue;
      const isInherited = contract.owner && member.owner && hierarchy.lineage(member.owner).includes(contract.owner);
      take({
        source: member.id,
        target: contract.id,
        relation: isInherited ? "overrides" : "implements",
        confidence: "exact",
        rule: "binder",
        runs: false,
        file: member.file,
        at: member,
      });
    }
  }
}

function callEdges({ code: { symbols }, graph, facts, entries, inherited }: Enrichment, take: TakeEdge): void {
  const listed = listedExpressions(facts);

  function linkEdges(from: string, link: Link): void {
    const { site, callee, to } = link;
    const { holder, expr } = site;
    const at = positionOf(site);
    if (listed.has(expr) && entries.ownersAt(holder, at).length === 0) return;
    // A function that is only handed out runs for those who call it, if any are known.
    if (site.isOffered && to.callers.some((it) => it.site.holder !== holder)) return;
    const target = inherited.idOf(to);
    const bound = site.target;
    const isDirect = !bound || bound.id === target || bound.kind === "file";
    const relation = relationOf(link);
    const { file } = holder;
    const { confidence, rule } = callee;
    for (const source of sourcesAt(entries, holder, at, from)) {
      if (!bound || !isDirect)
        take({ source, target, relation: bound ? "dispatches" : relation, confidence, rule, runs: true, file, at });
      // A member without code leads nowhere, so showing it on the way keeps the paths apart.
      if (bound && (isDirect || (!bound.body && !bound.value)))
        take({
          source,
          target: isDirect ? target : bound.id,
          relation,
          confidence: "exact",
          rule: "binder",
          runs: true,
          file,
          at,
        });
    }
  }

  for (const symbol of symbols.all) {
    for (const activation of graph.activationsOf(symbol)) {
      if (!inherited.isKept(activation)) continue;
      const from = inherited.idOf(activation);
      for (const link of graph.sharedLinks(symbol)) linkEdges(from, link);
      for (const link of activation.links) linkEdges(from, link);
    }
  }
}

function factEdges({ facts, graph, inherited }: Enrichment, take: TakeEdge): void {
  for (const fact of facts) {
    const { rule } = fact;
    if (fact.kind === "link") {
      const { from, to, relation, confidence = "exact" } = fact;
      take({
        source: from.id,
        target: inherited.idOf(graph.activate(to, fact.self)),
        relation,
        confidence,
        rule,
        runs: !fact.isIdle,
        file: (fact.place?.holder ?? to).file,
        at: fact.place?.at ?? to,
      });
    }
    if (fact.kind !== "route" && fact.kind !== "screen") continue;
    for (const runnable of runnablesOf(fact)) {
      if ("lambda" in runnable) continue;
      const target = inherited.idOf(graph.activate(runnable.symbol, runnable.self));
      const relation = fact.kind === "route" ? "handled_by" : "renders";
      take({
        source: entryId(fact),
        target,
        relation,
        confidence: "exact",
        rule,
        runs: true,
        file: fact.holder.file,
        at: fact.at,
      });
    }
  }
}

function sinkEdges({ emissions, entries, inherited }: Enrichment, take: TakeEdge): void {
  for (const { activation, site, via: steps, outcome } of emissions) {
    const at = positionOf(site);
    const { file } = site.holder;
    const via = steps.map((step) => inherited.idOf(step.activation));
    for (const source of sourcesAt(entries, site.holder, at, inherited.idOf(activation))) {
      for (const edge of outcome.edges) {
        const { relation, confidence, rule, given, mentions } = edge;
        const target = edge.activation ? inherited.idOf(edge.activation) : edge.target;
        take({ source, target, relation, confidence, rule, runs: true, file, at, via, given, mentions });
      }
    }
  }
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
function mayRun(relation: Relation, holder: CodeSymbol, target: CodeSymbol | undefined): boolean {
  return relation === "references"
    ? holder.kind !== "file" && target !== undefined && isCallable(target)
    : RUNNING.has(relation);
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

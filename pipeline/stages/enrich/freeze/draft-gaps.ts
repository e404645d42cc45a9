import { groupBy } from "../../../graph/multimap.ts";
import type { Activation } from "../calls/call-graph.ts";
import { positionOf } from "../code/body.ts";
import type { DraftGap } from "./draft.ts";
import { type Enrichment, sourcesAt } from "./enrichment.ts";

/** What the binder, the plugins and the sinks could not resolve. */
export function draftGaps({ code, facts, entries, inherited, emissions }: Enrichment): DraftGap[] {
  const gaps: DraftGap[] = [];
  for (const file of code.symbols.files) {
    const kind = file.project.kind === "database" ? "data" : "use";
    for (const at of file.bound.unresolved)
      gaps.push({ kind, name: at.name, relation: at.relation, reason: at.reason, symbol: at.from, file, at });
  }
  for (const fact of facts)
    if (fact.kind === "gap") gaps.push({ symbol: fact.holder.id, file: fact.holder.file, at: fact.at, ...fact.gap });
  const open = emissions.filter(({ outcome }) => outcome.gaps.length > 0);
  const own = groupBy(
    open.filter(({ activation }) => !activation.self),
    ({ site }) => site,
  );
  for (const { activation, site, outcome } of open) {
    // An inherited member that nothing calls on this class promises nothing.
    if (!isCalled(activation)) continue;
    const reported = activation.self ? (own.get(site) ?? []).flatMap((it) => it.outcome.gaps) : [];
    const fresh = outcome.gaps.filter(({ name }) => !reported.some((gap) => gap.name === name));
    const at = positionOf(site);
    for (const symbol of sourcesAt(entries, site.holder, at, inherited.idOf(activation))) {
      for (const gap of fresh) gaps.push({ symbol, file: site.holder.file, at, ...gap });
    }
  }
  return gaps;
}

function isCalled(activation: Activation): boolean {
  const above = new Set([activation]);
  for (const { self, callers } of above) {
    if (!self || callers.some(({ from }) => !from)) return true;
    for (const { from } of callers) if (from) above.add(from);
  }
  return false;
}

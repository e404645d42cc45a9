import { cell } from "../../../graph/cell.ts";
import { ownGaps } from "./own-gaps.ts";
import type { Finding, RuleContext } from "./rule.ts";

export function missingProcedures(context: RuleContext): Finding[] {
  const { symbols, edges, live } = context;
  // Without any, the database's scripts are kept elsewhere, and every call would be flagged.
  if (!symbols.some(({ kind, is_test }) => kind === "procedure" && !is_test)) return [];
  const joined = new Set(
    edges.filter(({ relation }) => relation === "executes").map(({ source }) => cell(symbols, source).project),
  );
  const gaps = ownGaps(context, ({ reason, relation }) => reason === "no_such_object" && relation === "executes");
  return gaps.map(({ gap, holder }): Finding => {
    const isKnown = holder.layer === "database" || joined.has(holder.project);
    const doubt = isKnown ? "" : " No call from its project finds a procedure, so its database may be elsewhere.";
    const isReached = live[gap.symbol] === 1;
    return {
      fingerprint: `missing_procedure ${holder.id} -> ${gap.name.toLowerCase()}`,
      rule: "missing_procedure",
      severity: isKnown && isReached ? "error" : "warning",
      symbol: holder.symbol,
      at: gap,
      confidence: isKnown ? "exact" : "possible",
      message: `${holder.name} runs ${gap.name}, which no script of the estate defines.${doubt}`,
    };
  });
}

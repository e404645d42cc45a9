import { cell } from "../../../graph/cell.ts";
import { selectSymbols } from "../../../graph/select-symbols.ts";
import { dependencies } from "./dependencies.ts";
import type { Finding, RuleContext } from "./rule.ts";

export function forbiddenDependencies(context: RuleContext): Finding[] {
  return (context.config.forbidden ?? []).flatMap(({ name, from, to, except, severity = "error", reason }) => {
    const [sources, targets] = [selectSymbols(context, from), selectSymbols(context, to)];
    const exempt = except ? selectSymbols(context, except) : [];
    const found = dependencies(
      context,
      ({ source, target }) => cell(sources, source) && !exempt[source] && cell(targets, target),
    );
    return found.map(({ edge, ...pair }): Finding => {
      const [source, target] = [cell(context.symbols, pair.from), cell(context.symbols, pair.to)];
      const verb = edge.confidence === "possible" ? "may depend" : "depends";
      return {
        fingerprint: `forbidden_dependency ${name}: ${source.id} -> ${target.id}`,
        rule: "forbidden_dependency",
        severity,
        symbol: source.symbol,
        at: context.placeOf(edge),
        confidence: edge.confidence,
        message: `${source.name} ${verb} on ${target.name}, which the rule "${name}" forbids.${reason ? ` ${reason}` : ""}`,
      };
    });
  });
}

import type { Baseline } from "../../../schemas/baseline.ts";
import type { BoundEstate } from "../../../schemas/bound.ts";
import type { Config } from "../../../schemas/config.ts";
import type { FindingRow, Graph } from "../../../schemas/tables.ts";
import { cell } from "../../graph/cell.ts";
import { compareText } from "../../text/compare-text.ts";
import { findOrphans } from "./orphans/find-orphans.ts";
import { deadEnds } from "./rules/dead-ends.ts";
import { dependencyCycles } from "./rules/dependency-cycles.ts";
import { forbiddenDependencies } from "./rules/forbidden-dependencies.ts";
import { hotPaths } from "./rules/hot-paths.ts";
import { layerSkips } from "./rules/layer-skips.ts";
import { missingProcedures } from "./rules/missing-procedures.ts";
import { oneSidedRoutes } from "./rules/one-sided-routes.ts";
import { requestsWithoutRoute } from "./rules/requests-without-route.ts";
import { routesWithoutClient } from "./rules/routes-without-client.ts";
import { type Finding, type Rule, ruleContext } from "./rules/rule.ts";

const RULES: readonly Rule[] = [
  missingProcedures,
  requestsWithoutRoute,
  oneSidedRoutes,
  forbiddenDependencies,
  dependencyCycles,
  layerSkips,
  routesWithoutClient,
  hotPaths,
  deadEnds,
];

/** Every rule's findings, each with what the baseline says of it. */
export function reachability(
  graph: Graph,
  bound: Pick<BoundEstate, "files" | "apis"> = { files: [] },
  config: Config = {},
  baseline?: Baseline,
  { live, findings: orphans }: ReturnType<typeof findOrphans> = findOrphans(graph, bound),
): FindingRow[] {
  const context = ruleContext(graph, { bound, config, live });
  const found: Finding[] = [
    ...orphans.map((orphan): Finding => ({ severity: "warning", ...orphan })),
    ...RULES.flatMap((rule) => rule(context)),
  ];
  const accepted = new Set(baseline?.accepted);
  const reasons = new Map(baseline?.dismissed.map(({ fingerprint, reason }) => [fingerprint, reason]));
  return found
    .toSorted((a, b) => compareText(a.fingerprint, b.fingerprint))
    .filter(({ fingerprint }, index, sorted) => fingerprint !== sorted[index - 1]?.fingerprint)
    .map(({ fingerprint, rule, severity, symbol, at, confidence, message }) => {
      const { file, line } = at ?? cell(graph.symbols, symbol);
      const reason = reasons.get(fingerprint) ?? null;
      const status = reason !== null ? "dismissed" : accepted.has(fingerprint) ? "accepted" : "open";
      return { fingerprint, rule, severity, symbol, file, line, confidence, message, status, reason };
    });
}

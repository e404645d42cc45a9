import type { Severity } from "../../../../schemas/finding.ts";
import { cell } from "../../../graph/cell.ts";
import { firstSegment } from "./first-segment.ts";
import { ownGaps } from "./own-gaps.ts";
import type { Finding, RuleContext } from "./rule.ts";

const STATIC_FILE = /^(GET|HEAD|\{\}) .*\.[a-z]\w{1,10}$/i;

export function requestsWithoutRoute(context: RuleContext): Finding[] {
  const { symbols, files, edges, gaps, live } = context;
  // A document counts only where it answers for the estate's own server, not for an API that requests name.
  const standIns = new Set(
    edges.filter(({ rule }) => rule === "openapi_path").map(({ target }) => symbols[target]?.project),
  );
  const routes = symbols.filter(
    ({ kind, is_test, file, project }) =>
      kind === "route" && !is_test && (cell(files, file).language !== "openapi" || standIns.has(project)),
  );
  // Without any, the server is kept elsewhere, and every request would be flagged.
  if (routes.length === 0) return [];
  const served = new Set(routes.map(({ name }) => firstSegment(name)));
  const suspect = gaps
    .flatMap(({ kind, symbol }) => (kind === "route" ? [cell(symbols, symbol)] : []))
    .toSorted((a, b) => a.symbol - b.symbol)
    .find(({ is_test }) => !is_test);
  const missed = ownGaps(
    context,
    ({ reason, name }) => reason === "verb_not_served" || (reason === "no_such_route" && !STATIC_FILE.test(name)),
  );
  return missed.map(({ gap, holder }): Finding => {
    const isWrongVerb = gap.reason === "verb_not_served";
    const near = isWrongVerb ? undefined : routes.find(({ name }) => lacksOnlyPrefix(gap.name, name));
    const isOurs = isWrongVerb || near !== undefined || served.has(firstSegment(gap.name));
    const doubt = !isOurs
      ? " No route starts as it does, so a library or a service outside the estate may answer it."
      : near
        ? ` ${near.name} differs only by a prefix, which a proxy may add.`
        : suspect && ` A route in ${suspect.name} could not be read, and may answer it.`;
    const severity: Severity = !isOurs ? "info" : doubt || !live[gap.symbol] ? "warning" : "error";
    const fault = isWrongVerb ? "whose path is served only for other verbs" : "which no route serves";
    return {
      fingerprint: `request_without_route ${holder.id} -> ${gap.name}`,
      rule: "request_without_route",
      severity,
      symbol: holder.symbol,
      at: gap,
      confidence: doubt ? "possible" : "inferred",
      message: `${holder.name} requests ${gap.name}, ${fault}.${doubt ?? ""}`,
    };
  });
}

function lacksOnlyPrefix(request: string, route: string): boolean {
  const [, verb, path = ""] = /^(\S+) (?:\/\/[^/]*|\{\})?(\/.*)/.exec(request.toLowerCase()) ?? [];
  const served = route.toLowerCase().replaceAll(/\{[^/]*\}/g, "{}");
  return served.startsWith(`${verb} `) && served.replace(/^\S+ \/[^/{]+/, "") === path;
}

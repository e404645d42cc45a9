import type { CallGraph } from "../calls/call-graph.ts";
import { siteOf } from "../calls/callers.ts";
import { type Emission, followSink } from "../calls/follow-sink.ts";
import type { Call, Effect, Sink } from "../plugin.ts";
import type { Machine } from "../values/value.ts";
import { inferBases, type SeenRequest } from "./infer-bases.ts";
import { describedServices } from "./openapi/described-services.ts";
import { combine, type Outcome } from "./outcome.ts";
import { joinRequest, type RequestContext, requestsOf } from "./request-join.ts";
import { createRouteMatcher, type Route } from "./route-table.ts";
import type { SqlCatalogue } from "./sql-catalogue.ts";
import { joinSql } from "./sql-join.ts";

export interface NamedSink extends Sink {
  readonly rule: string;
}

interface Targets {
  readonly routes: readonly Route[];
  readonly catalogue: SqlCatalogue;
}

/** Follows every sink up through its wrappers, and joins it to routes, handlers and database objects. */
export function runSinks(
  sinks: readonly NamedSink[],
  { routes, catalogue }: Targets,
  graph: CallGraph,
  machine: Machine,
): Emission[] {
  const { code } = machine;
  const seen: SeenRequest[] = [];
  const inSource = routes.filter(({ described }) => !described);
  let context: RequestContext = {
    match: createRouteMatcher(inSource),
    code,
    bases: new Map(),
    described: describedServices(routes, [], new Map()),
  };

  function join(effect: Effect, place: Call, rule: string): Outcome | undefined {
    const { project } = place.holder.file;
    switch (effect.kind) {
      case "request":
        seen.push(...requestsOf(effect, project).filter(({ url }) => !url.isBaseOpen || !url.isPathOpen));
        return joinRequest(effect, project, rule, context);
      case "run": {
        const { symbol, self, relation = "dispatches", confidence = "inferred" } = effect;
        const activation = graph.activate(symbol, self);
        return { edges: [{ target: symbol.id, activation, relation, confidence, rule }], gaps: [], open: false };
      }
      case "unknown":
        return { edges: [], gaps: effect.gap ? [effect.gap] : [], open: effect.open };
      default:
        return joinSql(effect, { place, rule, catalogue });
    }
  }

  const runs = sinks.flatMap((sink) => {
    const read = (call: Call): Outcome | undefined =>
      combine(sink.read(call).flatMap((effect) => join(effect, outermost(call), sink.rule) ?? []));
    const sites = [...(sink.names ?? []).flatMap((name) => code.sitesNamed(name)), ...(sink.at ?? []).map(siteOf)];
    return sites.map((site) => {
      const follow = (): Emission[] => followSink(site, read, graph, machine);
      const before = seen.length;
      return { follow, emissions: follow(), isRequest: seen.length > before };
    });
  });
  // Base paths and foreign hosts show only in all requests together, so requests are joined a second time.
  const bases = inferBases(seen, inSource, context.match);
  context = { ...context, bases, described: describedServices(routes, seen, bases) };
  const ofTests = sinks.flatMap((sink) =>
    (sink.names ?? [])
      .flatMap((name) => code.testSitesNamed(name))
      .flatMap((site) => followSink(site, (call) => testRequests(sink, call, context), graph, machine)),
  );
  return [...runs.flatMap(({ follow, emissions, isRequest }) => (isRequest ? follow() : emissions)), ...ofTests];
}

/** A test that requests a route depends on it. Tests also talk to stand-ins, so only sure matches count, and no gaps. */
function testRequests(sink: NamedSink, call: Call, context: RequestContext): Outcome | undefined {
  const { project } = call.holder.file;
  const outcome = combine(
    sink
      .read(call)
      .flatMap((effect) => (effect.kind === "request" ? (joinRequest(effect, project, sink.rule, context) ?? []) : [])),
  );
  return (
    outcome && { ...outcome, gaps: [], edges: outcome.edges.filter(({ confidence }) => confidence !== "possible") }
  );
}

function outermost(call: Call): Call {
  const caller = call.env.frame.call;
  return caller ? outermost(caller) : call;
}

import { memoize } from "../../../graph/multimap.ts";
import type { CallGraph } from "../calls/call-graph.ts";
import { siteOf } from "../calls/callers.ts";
import { type Chain, enterChain } from "../calls/enter-chain.ts";
import { type Emission, followSink } from "../calls/follow-sink.ts";
import type { Site } from "../code/body.ts";
import type { Call, Effect, Sink } from "../plugin.ts";
import { type Machine, outermost } from "../values/value.ts";
import { inferBases, type SeenRequest } from "./infer-bases.ts";
import { describedServices } from "./openapi/described-services.ts";
import { combine, type Outcome } from "./outcome.ts";
import { joinRequest, type RequestContext, type Requested, requestedBy } from "./request-join.ts";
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

/** What a sink does under one chain of callers. */
interface Reading {
  readonly chain: Chain;
  readonly effects: readonly (Requested | Exclude<Effect, { kind: "request" }>)[];
  /** The outermost call; absent where the arguments rule the chain out. */
  readonly place?: Call;
}

/** Follows every sink up through its wrappers, and joins it to routes, handlers and database objects. */
export function runSinks(
  sinks: readonly NamedSink[],
  { routes, catalogue }: Targets,
  graph: CallGraph,
  machine: Machine,
): Emission[] {
  const { code } = machine;
  const keyOf = chainKeys();
  const seen: SeenRequest[] = [];
  const inSource = routes.filter(({ described }) => !described);
  let context: RequestContext = {
    match: createRouteMatcher(inSource),
    code,
    bases: new Map(),
    described: describedServices(routes, [], new Map()),
  };

  function read(sink: Sink, chain: Chain): Reading {
    const call = enterChain(chain, machine);
    const place = call && outermost(call);
    if (!place) return { chain, effects: [] };
    const effects = sink
      .read(call)
      .map((it) => (it.kind === "request" ? requestedBy(it, place.holder.file.project) : it));
    return { chain, effects, place };
  }

  function joinAll({ effects, place }: Reading, rule: string): Outcome | undefined {
    return place && combine(effects.map((effect) => join(effect, place, rule)).filter((it) => it !== undefined));
  }

  function join(effect: Reading["effects"][number], place: Call, rule: string): Outcome | undefined {
    switch (effect.kind) {
      case "request":
        for (const it of effect.requests) if (!it.url.isBaseOpen || !it.url.isPathOpen) seen.push(it);
        return joinRequest(effect, rule, context);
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

  /** Base paths and foreign hosts show only in all requests together, so a request is joined again, from its readings. */
  function firstPass(sink: NamedSink, site: Site): () => Emission[] {
    const follow = (readingAt: (chain: Chain) => Reading): Emission[] =>
      followSink(site, (chain) => joinAll(readingAt(chain), sink.rule), graph, machine);
    const readings: Reading[] = [];
    const before = seen.length;
    const emissions = follow((chain) => {
      const reading = read(sink, chain);
      readings.push(reading);
      return reading;
    });
    if (seen.length === before) {
      readings.length = 0;
      return () => emissions;
    }
    return () => {
      const known = new Map(readings.map((reading) => [keyOf(reading.chain), reading]));
      return follow((chain) => known.get(keyOf(chain)) ?? read(sink, chain));
    };
  }

  const secondPasses = sinks.flatMap((sink) => {
    const sites = [...(sink.names ?? []).flatMap((name) => code.sitesNamed(name)), ...(sink.at ?? []).map(siteOf)];
    return sites.map((site) => firstPass(sink, site));
  });
  const bases = inferBases(seen, inSource, context.match);
  context = { ...context, bases, described: describedServices(routes, seen, bases) };
  const ofTests = sinks.flatMap((sink) =>
    (sink.names ?? [])
      .flatMap((name) => code.testSitesNamed(name))
      .flatMap((site) =>
        followSink(site, (chain) => testRequests(sink, enterChain(chain, machine), context), graph, machine),
      ),
  );
  return [...secondPasses.flatMap((pass) => pass()), ...ofTests];
}

function chainKeys(): (chain: Chain) => string {
  let count = 0;
  const numberOf = memoize((_part: object | undefined) => count++);
  return (chain) =>
    chain.map((it) => `${numberOf(it.activation)} ${numberOf(it.site)} ${numberOf(it.enters)}`).join(" ");
}

/** A test that requests a route depends on it. Tests also talk to stand-ins, so only sure matches count, and no gaps. */
function testRequests(sink: NamedSink, call: Call | undefined, context: RequestContext): Outcome | undefined {
  if (!call) return undefined;
  const { project } = call.holder.file;
  const outcome = combine(
    sink
      .read(call)
      .flatMap((effect) =>
        effect.kind === "request" ? (joinRequest(requestedBy(effect, project), sink.rule, context) ?? []) : [],
      ),
  );
  return (
    outcome && { ...outcome, gaps: [], edges: outcome.edges.filter(({ confidence }) => confidence !== "possible") }
  );
}
